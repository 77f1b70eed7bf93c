//! Nothing in a game is invented, dropped or replaced in silence.

use std::collections::BTreeMap;

use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::{Value, json};

use crate::client::Player;

/// It reads 19 by sections.
const NINETEEN: &str = "11010010/01111010/01000000/11011101/10110110/01111011/01001100/01011001";

/// For each view, the settings and pastes to choose from.
const CHOICES: [(&str, &str, &str); 3] = [
    (
        "cover",
        "size=3 size=4 size=4x5 army=2Q+R army=Q army=3B peaceful=on peaceful= preset=three-queens",
        "Qa1 Qb2,Rc3 Bb1,#c2 pb2 N.#/..K ..../.Q../#.../.... 4/4/4/R3",
    ),
    (
        "swap",
        "size=3 size=4x5 turn=white turn=black turn= allow-attacks=on allow-attacks= preset=guarini",
        "a2-b3 a1-b2 a1-c2 N.N/.../n.n .nN/.../N.n B...b/B...b/B...b/..B.b bbbb/..../..../..B./BBB.",
    ),
    (
        "coins",
        "size=2 size=4 key=1 key=3 role=warden role=first role=second convention=xor convention=sections",
        "01/10 11/10 1101/0111/0010/1101",
    ),
];

/// A game as its player sees it: the items of each of its parts. It is read from the scene, and so
/// does not rest on the views' own account of their parts.
fn seen(view: &str, player: &Player) -> BTreeMap<&'static str, Vec<String>> {
    let items = |text: &str| {
        Vec::from_iter(
            text.split([',', ' '])
                .filter(|item| !item.is_empty())
                .map(String::from),
        )
    };
    let fields = |names: &[&'static str]| {
        Vec::from_iter(names.iter().map(|&name| (name, items(player.game(name)))))
    };
    let cells = player.scene["board"]["cells"].as_array().unwrap().iter();
    let walls = cells
        .filter(|cell| cell["art"] == "wall")
        .map(|cell| cell["name"].as_str().unwrap().to_owned());
    let mut parts = BTreeMap::from([("walls", walls.collect())]);
    match view {
        "cover" => {
            parts.extend(fields(&["army", "size", "rules", "placed"]));
            parts.insert("given", items(&player.marked("given")));
        }
        "swap" => parts.extend(fields(&["start", "goal", "rules", "at", "moves"])),
        _ => {
            parts.extend(fields(&["convention"]));
            parts.insert("coins", items(player.scene["position"].as_str().unwrap()));
            let is_second = player.game("role") == "second";
            parts.insert(
                "flip",
                items(player.game(if is_second { "flipped" } else { "choice" })),
            );
            parts.insert(
                "guess",
                items(if is_second { player.game("choice") } else { "" }),
            );
            parts.extend(fields(if is_second { &[] } else { &["key"] }));
        }
    }
    parts
}

/// The parts that an action may change without a word. Those after a `+` may only gain items.
fn meant(view: &str, action: &Value, before: &Value) -> &'static str {
    let look = &before["look"];
    match (
        view,
        action["do"].as_str().unwrap(),
        action["name"].as_str().unwrap(),
    ) {
        (_, "set", "preset") => "army size rules placed walls given start goal at moves",
        (_, "set", "peaceful" | "turn" | "allow-attacks") => "rules",
        (_, "set", "army") => "army",
        (_, "set", "size") => "size start goal",
        (_, "set", "key") => "key",
        (_, "set", "convention") => "convention",
        (_, "set" | "hold" | "recall" | "hint", _) => "",
        ("cover", "tap", _) if look["tool"] == "wall" => "walls",
        ("cover", "paste", _) => "placed +walls +given",
        ("cover", "solve", _) => "+placed",
        ("cover", ..) => "placed",
        ("swap", "restart", _) => "moves",
        ("swap", "tap" | "move", _) if look["arranging"] == true => "at",
        ("swap", ..) => "+moves",
        (_, "paste", _) => "coins",
        _ if before["game"]["role"] == "second" => "guess",
        (_, "tap", _) if look["hiding"] == true => "key",
        (_, "tap", _) if before["game"]["role"] == "warden" => "coins",
        _ => "coins flip",
    }
}

#[test]
fn whatever_an_action_was_not_meant_to_change_is_told() {
    for (view, settings, pastes) in CHOICES {
        let game = match view {
            "cover" => json!({"army": "2Q+R", "given": "..../.K../..../#..."}),
            _ => json!({}),
        };
        let (mut player, mut rng) = (Player::open(view, game), Pcg32::seed_from_u64(64));
        let mut pick = |words: &'static str| {
            let words: Vec<_> = words.split(' ').collect();
            words[rng.next_u32() as usize % words.len()]
        };
        let mut told = 0;
        for _ in 0..700 {
            let (name, value) = pick(settings).split_once('=').unwrap();
            let verb =
                pick("tap tap tap tap tap tap move hold set set paste recall restart hint solve");
            let [square, from, to] = [(); 3].map(|()| pick("a1 a2 a3 b1 b2 b3 c1 c2 c3 d4"));
            let action = json!({
                "do": verb, "square": square, "from": from, "to": to, "name": name, "value": value,
                "tool": pick("queen wall move arrange key heads"), "text": pick(pastes),
                "anyway": pick("yes no") == "yes",
            });
            let route = if ["hint", "solve"].contains(&verb) {
                "ask"
            } else {
                "act"
            };
            let response = player.request(route, action.clone());
            if response.status != 200 {
                continue;
            }
            let (before, meant) = (seen(view, &player), meant(view, &action, &player.scene));
            let case = format!("{action} in {}", player.scene["game"]);
            player.scene = serde_json::from_str(&response.body).unwrap();
            let note = &player.scene["notes"][0];
            let words = note["text"].as_str().filter(|_| note["tone"] == "change");
            for (part, now) in seen(view, &player) {
                let Some(was) = before.get(part).filter(|&was| *was != now) else {
                    continue;
                };
                let lost = Vec::from_iter(was.iter().filter(|item| !now.contains(item)));
                let may = |name: &str| meant.split(' ').any(|meant| meant == name);
                if may(part) || (lost.is_empty() && may(&format!("+{part}"))) {
                    continue;
                }
                let words = words.unwrap_or_else(|| panic!("{part} changed in silence by {case}"));
                let is_secret = part == "flip" && player.game("role") == "second";
                let is_long = ["start", "goal", "at", "coins", "size"].contains(&part);
                if !is_secret && !is_long && part != "convention" && lost.len() <= 8 {
                    assert!(
                        lost.iter().all(|item| words.contains(*item)),
                        "{part}: {words} by {case}"
                    );
                }
                told += 1;
            }
        }
        assert!(told > 20, "{view}: {told}");
    }
}

#[test]
fn a_size_that_is_typed_again_changes_nothing() {
    for (view, game) in [
        (
            "cover",
            json!({"army": "Q", "given": "#../.K./...", "placed": "Qa1"}),
        ),
        ("swap", json!({"start": "R.#/..r", "moves": "a2-b2"})),
        (
            "coins",
            json!({"board": "11/01", "key": "2", "choice": "1"}),
        ),
    ] {
        let mut player = Player::open(view, game);
        let before = player.scene.clone();
        assert_eq!(
            player
                .set("size", before["settings"]["size"].as_str().unwrap())
                .scene,
            before
        );
    }
}

#[test]
fn a_real_board_is_read_as_it_lies() {
    let mut player = Player::open("coins", json!({"role": "second"}));
    player.paste(NINETEEN).tap("19");
    assert_eq!((player.game("board"), player.status()), (NINETEEN, "Right"));
    assert_eq!(
        (player.outlook(), player.tap("18").status()),
        ("19".into(), "Wrong")
    );
}

#[test]
fn every_role_sees_the_same_game() {
    for flip in ["", "1", "32"] {
        let mut player = Player::open(
            "coins",
            json!({"board": NINETEEN, "key": "7", "choice": flip}),
        );
        let before = player.scene.clone();
        for role in ["second", "warden", "second", "first"] {
            assert_eq!(
                player.set("role", role).scene["position"],
                before["position"]
            );
        }
        assert_eq!(player.scene, before);
    }
}

#[test]
fn a_right_reading_of_a_wrong_flip_frees_nobody() {
    let mut player = Player::open(
        "coins",
        json!({"board": NINETEEN, "key": "19", "choice": "32"}),
    );
    assert_eq!(player.set("role", "second").tap("18").status(), "Caught");
    assert!(
        player
            .notes()
            .ends_with("your partner flipped the wrong coin.")
    );
}

#[test]
fn the_first_prisoner_says_where_the_key_is() {
    let mut player = Player::open("coins", json!({"key": "5"}));
    assert!(
        player
            .paste(NINETEEN)
            .notes()
            .starts_with("The key is still under 5.")
    );
    player.act(json!({"do": "hold", "tool": "key"})).tap("18");
    assert_eq!(
        (player.tap("32").game("key").to_owned(), player.status()),
        ("18".into(), "Free")
    );
    assert_eq!(player.set("key", "d6").game("key"), "19");
}

#[test]
fn a_pasted_convention_is_taken_and_told() {
    let mut player = Player::open("coins", json!({"board": "00/00", "key": "1"}));
    player.paste(r#"{"board": "11/01", "convention": "xor"}"#);
    assert_eq!(
        (player.game("convention"), player.game("key")),
        ("xor", "1")
    );
    assert!(
        player
            .notes()
            .starts_with("An odd count of heads now gives the digit 1 (XOR).")
    );
}

#[test]
fn a_paste_that_brings_its_army_offers_to_keep_the_rest() {
    let mut player = Player::open("cover", json!({"army": "5Q"}));
    player.paste("8/3Q4/8/8/8/8/8/Q2B2Q1");
    assert!(
        player
            .notes()
            .starts_with("The army is now 3Q+B, and was 5Q.")
    );
    player.act(player.scene["notes"][1]["buttons"][0]["action"].clone());
    assert_eq!(player.game("army"), "5Q+B");
    assert_eq!(player.ask("solve").status(), "Solved");
}

#[test]
fn walls_and_given_pieces_outlast_a_size_and_the_wall_tool() {
    let mut player = Player::open("cover", json!({"army": "Q", "given": "#../.N./..."}));
    player.act(json!({"do": "hold", "tool": "wall"})).tap("b2");
    assert_eq!(
        player.notes(),
        "The knight on b2 is part of the puzzle, and stays."
    );
    assert_eq!(player.set("size", "4").game("given"), "..../#.../.N../....");
    assert!(
        player
            .set("size", "2")
            .notes()
            .starts_with("The wall on a3 was removed.")
    );
}

#[test]
fn a_rule_changes_without_erasing_moves() {
    let mut player = Player::open("swap", json!({"moves": "a2-b3,a3-b2"}));
    player.set("allow-attacks", "on").set("allow-attacks", "");
    assert_eq!((player.status(), player.outlook()), ("2", "34".into()));
    assert!(
        player
            .set("turn", "white")
            .notes()
            .contains("your move 2, a3-b2, would be illegal")
    );
    assert_eq!((player.status(), player.game("rules")), ("2", ""));
    player.act(player.scene["notes"][0]["buttons"][0]["action"].clone());
    assert_eq!(player.game("rules"), "alternate");
    assert_eq!(
        player.scene["status"]["label"],
        "moves made from your set-up"
    );
}

#[test]
fn pasted_moves_go_on_from_the_present_position() {
    let mut player = Player::open("swap", json!({"moves": "a2-b3"}));
    assert_eq!(player.paste("b3-a2").game("moves"), "a2-b3,b3-a2");
    assert_eq!(player.paste("a2-b3 b3-a2 e3-d2").status(), "3");
    assert!(
        player
            .paste("a1-d4")
            .notes()
            .starts_with("The bishop on d4")
    );
    assert!(player.paste("e2-d3 e3-d2").notes().contains("were removed"));
}

#[test]
fn an_answer_in_words_keeps_whose_turn_it_is() {
    let hint = "Now, black to move    Goal
2  . B . b            2  b . . B
1  . . . .            1  . . . .
   a b c d               a b c d

3 moves to go. The best next moves are:
d2-c1";
    let mut player = Player::open("swap", json!({}));
    player.paste(hint);
    let game = ["rules", "turn", "moves"].map(|field| player.game(field));
    assert_eq!(game, ["alternate", "black", ""]);
}

#[test]
fn the_sentences_after_a_list_are_passed_over() {
    let mut player = Player::open("cover", json!({}));
    let words = "3Q can cover the 6x6 board.\n1 class.\n";
    player.paste(&format!("6/2Q3/6/4Q1/6/Q5\n{words}"));
    assert_eq!(player.game("placed"), "Qa1,Qe3,Qc5");
    let refusal = player.refusal(json!({"do": "paste", "text": words}));
    assert!(refusal.contains("'3Q' is not understood"), "{refusal}");
}

#[test]
fn a_position_typed_upright_is_asked_about() {
    let mut player = Player::open("swap", json!({}));
    let before = player.scene["game"].clone();
    assert!(
        player
            .paste("BBBB\n....\n....\n..W.\nWWW.")
            .notes()
            .contains("Which way up")
    );
    assert_eq!(player.scene["game"], before);
    player.act(player.scene["notes"][0]["buttons"][1]["action"].clone());
    assert_eq!(
        (player.game("at"), player.game("start")),
        ("B...b/B...b/BB..b/....b", "B...b/B...b/B...b/B...b")
    );
}

#[test]
fn a_puzzle_that_the_page_cannot_show_is_refused_by_name() {
    for (view, text, cause) in [
        (
            "cover",
            r#"{"puzzle": ["cover", "--pieces", "3Q", "--torus"]}"#,
            "--torus",
        ),
        (
            "cover",
            r#"{"grid": "A../.../...", "legend": "A = amazon"}"#,
            "amazon",
        ),
        ("cover", "A../.../...\nLegend: A = amazon", "amazon"),
        ("cover", r#"{"puzzle": ["swap"]}"#, "choose Swap"),
        ("cover", r#"{"grid": "Q"} {"grid": "R"}"#, "2 puzzles"),
        ("cover", r#"[{"grid": "Q"}, {"grid": "R"}]"#, "2 puzzles"),
        (
            "cover",
            "$ jq -s\n[\n{\"grid\": \"Q\"},\n{\"grid\": \"R\"}\n]\n[me@home ~]$",
            "2 puzzles",
        ),
        (
            "cover",
            "{\"grid\": \"Q\"}\n{\"grid\": \"R",
            "JSON is broken",
        ),
        ("swap", r#"{"start": "B"#, "JSON is broken"),
        (
            "coins",
            r#"{"puzzle": ["coins", "read", "012", "--sides", "3"]}"#,
            "--sides",
        ),
    ] {
        let refusal = Player::open(view, json!({})).refusal(json!({"do": "paste", "text": text}));
        assert!(refusal.contains(cause), "{text}: {refusal}");
    }
    let amazons = json!({"do": "set", "name": "army", "value": "3 amazons"});
    assert!(
        Player::open("cover", json!({}))
            .refusal(amazons)
            .contains("amazon")
    );
}
