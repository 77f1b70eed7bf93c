//! The requests that the page makes of a view, as bytes in and bytes out, whatever carries them.

use puzzle_diagram::Format;
use serde::Deserialize;
use serde::de::DeserializeOwned;

use crate::changes::{self, Scope};
use crate::coins::Coins;
use crate::cover::Cover;
use crate::refusal::{Refusal, Result};
use crate::search::Search;
use crate::stars::Stars;
use crate::swap::Swap;
use crate::view::{Fields, Question, View};

/// The kind of a request.
#[derive(Clone, Copy)]
pub(crate) enum Route {
    /// An action of the view, or none, for a scene. It never searches.
    Act,
    /// A [`Question`], for a scene.
    Ask,
    /// For the second figure.
    Outlook,
    /// The name of a file, for a picture in its format.
    Picture,
    /// Pixels, for the scene of the star puzzle that they show.
    Screenshot,
}

impl Route {
    pub(crate) fn named(name: &str) -> Result<Self> {
        match name {
            "act" => Ok(Self::Act),
            "ask" => Ok(Self::Ask),
            "outlook" => Ok(Self::Outlook),
            "picture" => Ok(Self::Picture),
            "screenshot" => Ok(Self::Screenshot),
            _ => Err(Refusal::NotFound),
        }
    }

    /// The most that a request may hold.
    pub(crate) fn most_bytes(self) -> usize {
        match self {
            Self::Screenshot => 8 << 20,
            _ => 64 << 10,
        }
    }
}

#[derive(Deserialize)]
struct Request<Look, Action> {
    game: Fields,
    look: Option<Look>,
    action: Option<Action>,
    #[serde(default)]
    seed: u64,
}

pub(crate) fn answer(view: &str, route: Route, request: &[u8], search: &Search) -> Result<Vec<u8>> {
    match view {
        "cover" => answer_in::<Cover>(route, request, search),
        "swap" => answer_in::<Swap>(route, request, search),
        "coins" => answer_in::<Coins>(route, request, search),
        "stars" if matches!(route, Route::Screenshot) => {
            let stars = Stars::of_screenshot(&serde_json::from_slice(request)?)?;
            play(stars, &[], |_| Ok(()))
        }
        "stars" => answer_in::<Stars>(route, request, search),
        _ => Err(Refusal::NotFound),
    }
}

fn answer_in<V: View>(route: Route, request: &[u8], search: &Search) -> Result<Vec<u8>> {
    match route {
        Route::Act => match open::<V, V::Action>(request)? {
            (view, Some(action)) => {
                let scope = view.scope_of_action(&action);
                play(view, scope, |view| view.act(action))
            }
            (view, None) => play(view, &[], |_| Ok(())),
        },
        Route::Ask => {
            let (view, question) = open::<V, Question>(request)?;
            let question = question.ok_or_else(|| Refusal::input("nothing was asked"))?;
            let scope = view.scope_of_question(&question);
            play(view, scope, |view| view.ask(question, search))
        }
        Route::Outlook => Ok(serde_json::to_vec(
            &open::<V, ()>(request)?.0.outlook(search)?,
        )?),
        Route::Picture => {
            let (view, file) = open::<V, String>(request)?;
            Ok(Format::of_path(file.unwrap_or_default())?.draw(&view.diagram()?.into())?)
        }
        Route::Screenshot => Err(Refusal::NotFound),
    }
}

fn open<V: View, Action: DeserializeOwned>(request: &[u8]) -> Result<(V, Option<Action>)> {
    let request: Request<V::Look, Action> = serde_json::from_slice(request)?;
    let view = V::open(
        &request.game,
        request.look.unwrap_or_default(),
        request.seed,
    )?;
    Ok((view, request.action))
}

/// The scene after a `step`, which tells first of whatever has changed beyond `scope`. Every change
/// of a game passes through here.
fn play<V: View>(
    mut view: V,
    scope: &[Scope],
    step: impl FnOnce(&mut V) -> Result<()>,
) -> Result<Vec<u8>> {
    let before = view.parts();
    step(&mut view)?;
    let mut scene = view.scene()?;
    scene
        .notes
        .splice(..0, changes::note(&before, &view.parts(), scope));
    Ok(serde_json::to_vec(&scene)?)
}
