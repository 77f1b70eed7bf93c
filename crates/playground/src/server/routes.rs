//! The page's files and its requests, as HTTP.

use std::time::Duration;

use axum::Router;
use axum::body::{Body, to_bytes};
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::http::header::CONTENT_TYPE;
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use tokio::time::timeout;

use super::searches::Searches;
use crate::api::{self, Route};
use crate::assets;
use crate::refusal::{Refusal, Result};
use crate::search::Search;

/// How long a request may take to arrive.
const REQUEST_TIME: Duration = Duration::from_secs(5);

pub(super) fn all() -> Router<Searches> {
    let routes = assets::files().fold(Router::new(), |routes, (name, media_type, text)| {
        let path = if name == "index.html" { "" } else { &name };
        routes.route(
            &format!("/{path}"),
            get(([(CONTENT_TYPE, media_type)], text)),
        )
    });
    routes
        .route("/api/{view}/{route}", post(answer))
        .fallback(async || Refusal::NotFound)
}

async fn answer(
    searches: State<Searches>,
    Path((view, route)): Path<(String, String)>,
    body: Body,
) -> Result<Response> {
    let route = Route::named(&route)?;
    let request = timeout(REQUEST_TIME, to_bytes(body, route.most_bytes()))
        .await
        .map_err(|_| Refusal::TooSlow(REQUEST_TIME))?
        .map_err(|_| Refusal::TooLong(route.most_bytes()))?;
    let work = move |search: &Search| api::answer(&view, route, &request, search);
    let answer = match route {
        Route::Act => searches.run_at_once(work).await?,
        _ => searches.run(work).await?,
    };
    Ok(match route {
        Route::Picture => answer.into_response(),
        _ => ([(CONTENT_TYPE, "application/json")], answer).into_response(),
    })
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let status = match self {
            Self::Input(_) => StatusCode::BAD_REQUEST,
            Self::NotFound => StatusCode::NOT_FOUND,
            Self::TooLong(_) => StatusCode::PAYLOAD_TOO_LARGE,
            Self::TooSlow(_) => StatusCode::REQUEST_TIMEOUT,
            Self::Busy(_) => StatusCode::TOO_MANY_REQUESTS,
            Self::OutOfTime(_) | Self::OutOfMemory(_) => StatusCode::SERVICE_UNAVAILABLE,
            Self::Fault(_) => StatusCode::INTERNAL_SERVER_ERROR,
        };
        (status, self.to_string()).into_response()
    }
}
