//! The page's files, embedded in the binary, and the artwork that it shares with saved pictures.
//!
//! `cargo xtask site` compiles this file too, so it uses nothing else of this crate.

use puzzle_diagram::Token;

/// Every file of the page, as its name, its media type and its text.
#[cfg(not(target_family = "wasm"))]
pub(crate) fn files() -> impl Iterator<Item = (String, &'static str, String)> {
    use puzzle_board::{Colour, Kind, Piece};

    macro_rules! files {
    ($($name:literal),* $(,)?) => { [$(($name, include_str!(concat!("../page/", $name)))),*] };
}

    const FILES: &[(&str, &str)] = &files![
        "index.html",
        "icon.svg",
        "cross.svg",
        "wall.svg",
        "board.css",
        "page.css",
        "panel.css",
        "regions.css",
        "address.js",
        "board.js",
        "controls.js",
        "dom.js",
        "drag.js",
        "extras.js",
        "fields.js",
        "form.js",
        "history.js",
        "lesson.js",
        "main.js",
        "outlook.js",
        "panel.js",
        "request.js",
        "screenshot.js",
        "server.js",
        "share.js",
        "table.js",
        "theme.js",
        "toast.js",
    ];

    fn media_type(name: &str) -> &'static str {
        match name.rsplit('.').next() {
            Some("css") => "text/css; charset=utf-8",
            Some("js") => "text/javascript; charset=utf-8",
            Some("svg") => "image/svg+xml",
            _ => "text/html; charset=utf-8",
        }
    }

    let pieces = Colour::ALL.map(|colour| Kind::ALL.map(|kind| Piece::new(colour, kind)));
    let tokens = pieces.into_iter().flatten().map(Token::Piece).chain([
        Token::Heads,
        Token::Tails,
        Token::Star,
    ]);
    let art = tokens.map(|token| (format!("{}.svg", art_name(token)), token.svg()));
    let files = FILES
        .iter()
        .map(|&(name, text)| (name.to_owned(), text.to_owned()));
    let all = files
        .chain(art)
        .chain([("key.svg".into(), puzzle_diagram::key_svg())]);
    all.map(|(name, text)| {
        let media_type = media_type(&name);
        (name, media_type, text)
    })
}

/// The name of a token's picture, without its `.svg`.
pub(crate) fn art_name(token: Token) -> String {
    match token {
        Token::Piece(piece) => format!("{}-{}", piece.colour, piece.kind),
        Token::Heads => "heads".into(),
        Token::Tails => "tails".into(),
        Token::Star => "star".into(),
        _ => "wall".into(),
    }
}
