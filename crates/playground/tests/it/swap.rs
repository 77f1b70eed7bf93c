//! The swap view.

use serde_json::json;

use crate::client::Player;

#[test]
fn a_picked_piece_shows_where_it_may_go() {
    let mut player = Player::open("swap", json!({}));
    player.tap("a1");
    assert_eq!(
        (&*player.marked("target"), &*player.marked("forbidden")),
        ("b2", "d4 c3")
    );
    player.tap("c3");
    assert_eq!(
        player.notes(),
        "a1-c3 is not allowed: it ends attacked by the black bishop on e1."
    );
    assert_eq!((player.status(), &*player.marked("culprit")), ("0", "e1"));
    player.tap("b2");
    assert_eq!((player.status(), player.game("moves")), ("1", "a1-b2"));
}

#[test]
fn a_hint_leaves_one_move_fewer_and_the_rest_plays_out() {
    let mut player = Player::open("swap", json!({}));
    assert_eq!(player.outlook(), "36");
    let square = player.ask("hint").marked("hint");
    assert_eq!(player.tap(&square).outlook(), "35");
    for step in player.ask("solve").scene["script"]
        .clone()
        .as_array()
        .unwrap()
    {
        player.act(step.clone());
    }
    assert_eq!(player.scene["status"]["label"], "in 36 moves");
    assert_eq!(player.outlook(), "36");
}

#[test]
fn a_position_can_be_set_up_or_pasted() {
    let mut player = Player::open("swap", json!({}));
    player
        .act(json!({"do": "hold", "tool": "arrange"}))
        .tap("a1 c1");
    let at = "B...b/B...b/B...b/..B.b";
    assert_eq!((player.game("at"), player.game("moves")), (at, ""));
    assert_eq!(player.act(json!({"do": "restart"})).game("at"), at);
    assert_eq!(player.act(json!({"do": "reset"})).game("at"), "");
    assert_eq!(player.paste("W---B\nW---B\nW---B\n--W-B").game("at"), at);
    let short = json!({"do": "paste", "text": "B...b/B...b/B...b/....b"});
    assert!(player.refusal(short).contains("4 white bishops"));
    assert_eq!(player.paste("N.N/.../n.n").game("start"), "N.N/.../n.n");
    assert_eq!(player.paste("a3-b1").status(), "1");
}

#[test]
fn every_classic_survives_its_address() {
    let mut player = Player::open("swap", json!({}));
    for preset in player.scene["presets"].clone().as_array().unwrap() {
        player
            .set("preset", preset[0].as_str().unwrap())
            .act(json!(null));
        assert_eq!(player.scene["title"], preset[1]);
    }
}

#[test]
fn turns_are_kept() {
    let mut player = Player::open("swap", json!({}));
    player.set("turn", "black").tap("a1 b2");
    assert!(player.notes().contains("out of turn"));
    player.tap("e1 d2");
    assert_eq!(
        (player.status(), &*player.notes()),
        ("1", "It is white's turn.")
    );
}

#[test]
fn an_impossible_size_is_called_so() {
    let mut player = Player::open("swap", json!({}));
    assert_eq!(player.set("size", "4x4").outlook(), "No way");
    assert!(
        player
            .ask("hint")
            .notes()
            .starts_with("There is no way from here")
    );
}

#[test]
fn generated_puzzles_grow_longer() {
    let mut player = Player::open("swap", json!({}));
    for (difficulty, least) in [("easy", 8), ("medium", 16), ("hard", 28)] {
        let length: usize = player
            .generate(difficulty)
            .outlook()
            .as_str()
            .unwrap()
            .parse()
            .unwrap();
        assert!(length >= least, "{difficulty}: {length}");
    }
}

#[test]
fn a_pasted_piece_list_stands_among_the_walls() {
    let mut player = Player::open("swap", json!({"start": "R.#/..r"}));
    player.paste("Rb2 rc1");
    assert_eq!(
        (player.game("start"), player.game("at")),
        ("R.#/..r", ".R#/..r")
    );
}

#[test]
fn a_mistyped_paste_is_refused_as_what_it_was_meant_for() {
    let player = Player::open("swap", json!({}));
    for (text, cause) in [
        ("1. a2-b3 2. e3", "the move at 'e3' lacks a square"),
        ("a2xb3", "nothing is captured"),
        ("B...b/B..xb/B...b/B...b", "'x' in row 2"),
    ] {
        let refusal = player.refusal(json!({"do": "paste", "text": text}));
        assert!(refusal.contains(cause), "{refusal}");
    }
}
