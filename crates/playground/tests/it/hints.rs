//! Hints, verdicts and what comes after a win.

use serde_json::{Value, json};

use crate::client::Player;

fn coins(role: &str) -> Player {
    let board = "11010010/01111010/01000000/11011101/00110110/01111011/01001100/01011001";
    Player::open("coins", json!({"board": board, "key": "15", "role": role}))
}

#[test]
fn a_hinted_move_is_made_by_tapping_both_its_squares() {
    let mut player = Player::open("swap", json!({}));
    let (from, to) = (player.ask("hint").marked("picked"), player.marked("hint"));
    assert_eq!(player.tap(&from).marked("hint"), to);
    assert_eq!(player.tap(&to).game("moves"), format!("{from}-{to}"));
}

#[test]
fn a_take_back_hint_says_so_and_has_its_own_mark() {
    let mut player = Player::open("cover", json!({"army": "Q", "size": "3", "placed": "Qa1"}));
    assert!(
        player
            .ask("hint")
            .notes()
            .contains("Take back the piece on a1.")
    );
    assert_eq!(player.marked("back"), "a1");
}

#[test]
fn following_hints_raises_no_alarm() {
    let mut player = Player::open("cover", json!({}));
    for _ in 0..5 {
        let square = player.ask("hint").marked("hint");
        assert_eq!(player.tap(&square).marked("culprit"), "");
        assert!(
            player.scene["notes"]
                .as_array()
                .unwrap()
                .iter()
                .all(|note| note["tone"] != "bad")
        );
    }
    player.act(player.scene["notes"][0]["buttons"][0]["action"].clone());
    assert_eq!(player.scene["title"], "Three queens");
}

#[test]
fn a_covered_board_with_a_piece_left_is_no_win() {
    let player = Player::open(
        "cover",
        json!({"army": "Q+B", "size": "3", "placed": "Qb2"}),
    );
    assert!(player.notes().ends_with("a bishop must still be placed."));
}

#[test]
fn a_grade_is_shown_until_the_puzzle_is_changed() {
    for (view, rule) in [("cover", "xray"), ("swap", "allow-attacks")] {
        let mut player = Player::open(view, json!({}));
        player.generate("easy").act(json!({"do": "restart"}));
        assert!(player.scene["title"].as_str().unwrap().ends_with(": easy"));
        assert_eq!(player.set(rule, "on").game("grade"), "");
    }
}

#[test]
fn no_way_comes_with_its_reason() {
    let player = Player::open("swap", json!({"start": "Bb/.."}));
    assert!(
        player
            .request("outlook", Value::Null)
            .body
            .contains("the shades do not match")
    );
}

#[test]
fn the_marked_sections_add_up_to_the_coin() {
    for convention in ["sections", "xor"] {
        let mut player = coins("first");
        player
            .set("convention", convention)
            .ask("hint")
            .act(json!({"do": "lay", "section": 2}));
        assert!(
            player.notes().contains("its number is"),
            "the hint outlasts a look at a section"
        );
        let rows = player.scene["extra"]["groups"][0]["rows"]
            .as_array()
            .unwrap();
        let cells = rows.last().unwrap()["cells"].as_array().unwrap().iter();
        let marked = cells.filter(|cell| cell[1] == true);
        let coin: usize = marked
            .map(|cell| cell[0].as_str().unwrap().parse::<usize>().unwrap())
            .sum();
        assert_eq!(player.tap(&coin.to_string()).status(), "Free");
    }
}

#[test]
fn the_warden_watches_both_prisoners() {
    let mut player = coins("warden");
    assert_eq!(
        player.ask("solve").notes(),
        "The first prisoner reads 18, changes sections 1, 2, 3 and 5 to make it 15, and so flips coin 46. \
         The board now reads 15: the second prisoner counts 001111, and names that square."
    );
    assert_eq!(player.scene["extra"]["groups"].as_array().unwrap().len(), 2);
}

#[test]
fn the_cards_of_a_hint_lead_to_the_solution() {
    for difficulty in ["easy", "medium", "hard", "fiendish"] {
        let mut player = Player::open("cover", json!({}));
        player.generate(difficulty);
        let cards = player.ask("hint").scene["lesson"].clone();
        for card in cards.as_array().unwrap() {
            for made in card["makes"].as_array().unwrap() {
                let cell = &card["overlay"][&made.as_str().unwrap()[1..]];
                assert!(cell["ghost"].is_string());
                player.act(cell["action"].clone());
                assert_eq!(player.scene["made"].as_array().unwrap().last(), Some(made));
            }
        }
        assert_eq!(player.status(), "Solved");
    }
}

#[test]
fn a_dead_end_is_called_one() {
    let mut player = Player::open("cover", json!({}));
    player.set("preset", "peaceful-queens").ask("solve");
    let placed = player.game("placed");
    let player = Player::open(
        "cover",
        json!({"army": "8Q", "rules": "peaceful", "placed": placed}),
    );
    assert!(
        player
            .notes()
            .starts_with("A dead end: no square is left for 3 queens.")
    );
    assert!(
        player
            .request("outlook", Value::Null)
            .body
            .contains("a dead end")
    );
}

#[test]
fn a_stored_puzzle_is_graded_afresh() {
    let given = ".#..#./.....#/....../....../.##.../.#..#.";
    let player = Player::open(
        "cover",
        json!({"army": "R+3B+N", "given": given, "grade": "easy"}),
    );
    assert_eq!(player.scene["title"], "Cover the board");
    assert!(
        player
            .request("outlook", Value::Null)
            .body
            .contains("graded fiendish")
    );
}

#[test]
fn a_hint_without_a_deduction_says_that_it_comes_from_the_search() {
    let mut player = Player::open("cover", json!({}));
    for preset in player.scene["presets"].clone().as_array().unwrap() {
        player
            .set("preset", preset[0].as_str().unwrap())
            .ask("hint");
        assert!(player.notes().contains("comes from the search"), "{preset}");
    }
}
