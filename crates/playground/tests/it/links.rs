//! Links that were made elsewhere or earlier open whole.

use std::ops::ControlFlow;

use percent_encoding::percent_decode_str;
use playground::Watch;
use puzzle_board::{Kind, Position, Size};
use puzzle_report::batch::{Order, Recipe};
use puzzle_report::{coins, cover, stars, swap};
use puzzle_text::Difficulty::Easy;
use serde_json::{Map, Value};

use crate::client::Player;

/// Opens an address, of which no field may be lost or changed.
fn open(address: &str) -> Player {
    let (view, query) = address.split_once('?').unwrap();
    let field = |pair: &str| {
        let (name, text) = pair.split_once('=').unwrap();
        (
            name.into(),
            percent_decode_str(text).decode_utf8_lossy().into(),
        )
    };
    let game = Map::from_iter(query.split('&').map(field));
    let player = Player::open(view, game.clone().into());
    for (name, text) in &game {
        assert_eq!(player.game(name), text, "{name} of {address}");
    }
    player
}

/// A new puzzle as JSON, and a player who has followed its link.
fn follow(recipe: &impl Recipe) -> (Value, Player) {
    let order = Order {
        size: 1,
        site: Some("https://example.org/".parse().unwrap()),
        ..Order::default()
    };
    let mut item = Value::Null;
    let batch = order.fill(recipe, &Watch::new(), |entry| {
        item = entry.json(recipe);
        ControlFlow::Break(())
    });
    batch.unwrap();
    let player = open(item["link"].as_str().unwrap().split_once('#').unwrap().1);
    (item, player)
}

#[test]
fn the_link_of_every_kind_of_new_puzzle_opens_it() {
    let size = |side| Size::new(side, side).unwrap();
    let board = Position::from(size(5));
    let recipe = cover::Generator::new(&[Easy], &board, None, Default::default(), false);
    let (item, player) = follow(&recipe.unwrap());
    assert_eq!(
        (player.game("army"), player.outlook()),
        (item["army"].as_str().unwrap(), "1".into())
    );

    let lengths = swap::Lengths {
        grades: vec![Easy],
        ..Default::default()
    };
    let recipe = swap::Generator::new(size(4), Kind::Knight, Default::default(), lengths, None);
    let (item, player) = follow(&recipe.unwrap());
    assert_eq!(player.outlook(), item["length"].to_string());

    for (role, answer) in [(coins::Role::First, "flip"), (coins::Role::Second, "key")] {
        let recipe = coins::Generator::new(&coins::Setting::default(), role);
        let (item, mut player) = follow(&recipe.unwrap());
        assert_eq!(player.tap(&item[answer].to_string()).status(), "Free");
    }

    let (item, mut player) = follow(&stars::Generator::new(&[Easy], None, 1).unwrap());
    for star in item["squares"].as_array().unwrap() {
        player
            .tap(star.as_str().unwrap())
            .tap(star.as_str().unwrap());
    }
    assert_eq!(player.status(), "Solved");
}

#[test]
fn addresses_of_the_first_release_open_whole() {
    for (address, status) in [
        (
            "cover?army=4Q+B&size=8x8&placed=Qa1,Qg1,Qf4,Qd7,Bd1",
            "Solved",
        ),
        (
            "cover?army=Q&given=..%23/.../..%2E&rules=peaceful&grade=easy&placed=Qb2",
            "Solved",
        ),
        ("swap?start=B...b/B...b/B...b/B...b&moves=a1-b2", "1"),
        (
            "swap?start=n.n/.../N.N&rules=allow-attacks&moves=a1-b3,a3-b1",
            "2",
        ),
        (
            "coins?board=00/00&convention=xor&key=3&role=first&choice=3",
            "Free",
        ),
    ] {
        assert_eq!(open(address).status(), status, "{address}");
    }
}
