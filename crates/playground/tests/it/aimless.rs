//! A player who presses things at random.

use rand_core::{RngCore, SeedableRng};
use rand_pcg::Pcg32;
use serde_json::{Value, json};

use crate::client::Player;

const SQUARES: &str = "a1 a2 a3 b1 b2 b3 c1 c2 c3 d2 d4 e1 e4 h8 a0 af32";
const TOOLS: &str = "queen bishop pawn wall move arrange key heads repaint";
const SETTINGS: &str = "size=1 size=2x4 size=4x5 size=8 size=0 army=2Q+P army=2B army=99Q army= \
    peaceful=on guarded=on opposite-bishops=on guarded= preset=guarini preset=knights turn=black \
    turn= allow-attacks=on role=warden role=first role=second convention=xor stars=2 stars=0 next=8,1";
const PASTES: &str = "Qa1 pb2 N.n/.#./R.r W-B/--- a1-b2 01/10 1 # / 8/8 Q16/17 é AB/AB";

fn action(dice: &mut Pcg32) -> Value {
    let mut pick = |words: &'static str| {
        let words: Vec<_> = words.split(' ').collect();
        words[dice.next_u32() as usize % words.len()]
    };
    let (name, value) = pick(SETTINGS).split_once('=').unwrap();
    json!({
        "do": pick("tap tap tap tap pick put sweep move remove hold release lay count restart set set paste"),
        "square": pick(SQUARES),
        "squares": [pick(SQUARES), pick(SQUARES)],
        "from": pick(SQUARES),
        "to": pick(SQUARES),
        "tool": pick(TOOLS),
        "section": pick("0 1 5 99").parse::<u8>().unwrap(),
        "text": pick(PASTES),
        "name": name,
        "value": value,
    })
}

#[test]
fn every_action_is_refused_in_words_or_leaves_a_game_that_reloads() {
    for view in ["cover", "swap", "coins", "stars"] {
        let (mut player, mut dice) = (Player::open(view, json!({})), Pcg32::seed_from_u64(64));
        let mut granted = 0;
        for _ in 0..400 {
            let action = action(&mut dice);
            let response = player.request("act", action.clone());
            let case = format!("{action} in {}: {}", player.scene["game"], response.body);
            if response.status != 200 {
                assert_eq!(response.status, 400, "{case}");
                continue;
            }
            granted += 1;
            let before: Value = serde_json::from_str(&response.body).unwrap();
            player.scene = before.clone();
            player.act(Value::Null);
            for part in ["game", "position", "status", "settings"] {
                assert_eq!(player.scene[part], before[part], "{case}");
            }
        }
        assert!(granted > 100, "{view}: {granted}");
    }
}
