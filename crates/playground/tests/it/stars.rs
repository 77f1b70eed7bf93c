//! Star puzzles: marks, hints, pastes and screenshots.

use base64::prelude::{BASE64_STANDARD, Engine};
use playground::Limits;
use serde_json::{Value, json};

use crate::client::{Player, Playground};

const GRID: &str = "AAAABB/ACDABB/CCDDDB/CBBBBB/CEEBEF/CCEEEF";
const COLOURS: &str = "red,orange,yellow,green,blue,light-purple";

fn open(marks: &str) -> Player {
    Player::open("stars", json!({"grid": GRID, "marks": marks}))
}

#[test]
fn taps_and_sweeps_mark_squares() {
    let mut player = open("");
    for marks in ["Xa1", "Sa1", ""] {
        assert_eq!(player.tap("a1").game("marks"), marks);
    }
    let sweep = |squares: &[&str]| json!({"do": "sweep", "squares": squares});
    player.tap("b1 b1").act(sweep(&["a1", "b1", "c1", "d1"]));
    assert_eq!(player.game("marks"), "Xa1,Sb1,Xc1,Xd1");
    player.act(sweep(&["c1", "b1", "a1", "a2"]));
    assert_eq!(player.game("marks"), "Sb1,Xd1");
}

#[test]
fn a_broken_rule_is_seen_at_once() {
    let mut player = open("Sa3");
    assert_eq!(player.tap("b4 b4").marked("culprit"), "b4 a3");
    assert!(player.notes().starts_with("The stars on a3 and b4 touch."));
}

#[test]
fn a_wrong_mark_is_told_first() {
    let mut player = open("Sa1,Sf2,Xb6");
    let notes = player.ask("hint").notes();
    assert!(
        notes.contains("the star on a1 and the cross on b6"),
        "{notes}"
    );
    player.act(player.scene["notes"][0]["buttons"][0]["action"].clone());
    assert_eq!(player.game("marks"), "Sf2");

    let mut player = open("Sa1,Xb1");
    assert_eq!(player.ask("solve").status(), "Solved");
    assert!(player.notes().starts_with("The star on a1 was removed."));
}

#[test]
fn doing_what_the_cards_say_solves_a_new_puzzle() {
    for (next, grade) in [("6,1", "easy"), ("8,1", "hard"), ("10,2", "medium")] {
        let mut player = open("Sa1");
        player.set("next", next).generate(grade);
        assert_eq!(
            (player.game("grade"), player.outlook()),
            (grade, "1".into())
        );
        let cards = player.ask("hint").scene["lesson"].take();
        for card in cards.as_array().unwrap() {
            for made in card["makes"].as_array().unwrap() {
                match made.as_str().unwrap().split_at(1) {
                    ("S", square) => player.act(card["overlay"][square]["action"].clone()),
                    (_, square) => player.tap(square),
                };
            }
        }
        assert_eq!(player.status(), "Solved", "{next} {grade}");
    }
}

#[test]
fn an_unsound_puzzle_is_told_and_still_has_hints() {
    let mut player = open("");
    assert_eq!(player.set("stars", "2").outlook(), "0");
    assert!(
        player
            .ask("hint")
            .notes()
            .contains("no solution with 2 stars")
    );
    assert_eq!(player.paste("AAAA/BBBB/CCCC/DDDD").outlook(), "2+");
    assert_ne!(player.ask("hint").scene["lesson"], json!([]));
}

#[test]
fn hints_call_regions_by_colour_and_give_their_letters() {
    let game = json!({"grid": GRID, "colours": COLOURS, "marks": "Sf2"});
    let mut player = Player::open("stars", game);
    let card = player.ask("hint").scene["lesson"][0].take();
    assert!(
        card["text"].to_string().contains("The green region"),
        "{card}"
    );
    assert!(card["guide"].as_str().unwrap().starts_with("D is green. C"));
    assert_eq!(player.game("colours"), COLOURS);
}

#[test]
fn a_repainted_square_keeps_the_marks_and_the_colours() {
    let mut player = open("Sf2");
    player
        .act(json!({"do": "hold", "tool": "repaint"}))
        .tap("a6 f6");
    assert!(player.game("grid").starts_with("ABBBAA/BCDBAA/"));
    assert!(player.game("colours").starts_with("orange,red,yellow,"));
    assert_eq!(player.game("marks"), "Sf2");
    player.tap("f1 e1 f2");
    let refusal = player.refusal(json!({"do": "tap", "square": "e1"}));
    assert!(refusal.contains("all that is left"), "{refusal}");
}

#[test]
fn what_the_command_reads_or_prints_is_loaded() {
    const SMALL: &str = "AABB/ACCB/ACDB/DDDB";
    for (text, stars, marks) in [
        ("1 1 2 2\n1 3 3 2\n1 3 4 2\n4 4 4 2", "1", ""),
        ("🟥🟥🟦🟦\n🟥🟩🟩🟦\n🟥🟩🟨🟦\n🟨🟨🟨🟦", "1", ""),
        ("Grid: AABB/ACCB/ACDB/DDDB, 2 stars", "2", ""),
        (r#"{"grid": "AABB/ACCB/ACDB/DDDB"}"#, "1", ""),
        (
            "sixtyfour stars AABB/ACCB/ACDB/DDDB --stars 2 --at a1",
            "2",
            "Sa1",
        ),
    ] {
        let mut player = open("Xb2");
        player.paste(text);
        let game = ["grid", "stars", "marks"].map(|name| player.game(name));
        assert_eq!(game, [SMALL, stars, marks], "{text}");
    }
    for (view, text, cause) in [
        ("stars", format!("{GRID}\n{SMALL}"), "2 puzzles"),
        ("stars", r#"{"puzzle": ["swap"]}"#.into(), "choose Swap"),
        ("cover", format!("sixtyfour stars {GRID}"), "choose Stars"),
    ] {
        let refusal = Player::open(view, json!({})).refusal(json!({"do": "paste", "text": text}));
        assert!(refusal.contains(cause), "{text}: {refusal}");
    }
}

#[test]
fn a_broken_address_is_refused_by_its_field() {
    let playground = Playground::start(Limits::default());
    for (field, text) in [
        ("grid", "AB/"),
        ("stars", "many"),
        ("colours", "red"),
        ("colours", "é,1,2,3,4,5"),
        ("marks", "é1"),
    ] {
        let response = playground.post("stars/act", &json!({"game": {field: text}}));
        assert!(response.body.starts_with(field), "{}", response.body);
    }
}

#[test]
fn a_screenshot_is_read_with_its_colours() {
    const CELL: usize = 40;
    const SIDE: usize = 8 * CELL;
    let colours = [
        0xff7b60,
        0xffc992,
        0xe6f388,
        0xb3dfa0,
        0x96beff,
        0xbba3e2_u32,
    ];
    let pixel = |at: usize| {
        let [x, y] = [at % SIDE, at / SIDE].map(|it| it.wrapping_sub(CELL));
        let rgb = match x.max(y) {
            far if far > 6 * CELL + 1 => 0xffffff,
            _ if (x % CELL).min(y % CELL) < 2 => 0,
            _ => colours[usize::from(GRID.as_bytes()[y / CELL * 7 + x / CELL] - b'A')],
        };
        rgb.to_be_bytes().into_iter().skip(1)
    };
    let playground = Playground::start(Limits::default());
    let send = |bytes: Vec<u8>| {
        let pixels = BASE64_STANDARD.encode(bytes);
        let shot = json!({"width": SIDE, "height": SIDE, "pixels": pixels});
        playground.post("stars/screenshot", &shot)
    };
    let response = send((0..SIDE * SIDE).flat_map(pixel).collect());
    let scene: Value = serde_json::from_str(&response.body).expect(&response.body);
    assert_eq!(scene["game"]["grid"], GRID);
    let reloaded = Player::open("stars", scene["game"].clone());
    assert_eq!(reloaded.scene["board"], scene["board"]);
    assert_eq!(scene["board"]["cells"][0]["label"], "a6, the red region");

    assert!(
        send(vec![255; SIDE * SIDE])
            .body
            .contains("no whole square board")
    );
    assert!(send(vec![255; 7]).body.contains("whole rows"));
}
