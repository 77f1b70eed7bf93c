//! Knights and kings against the published tables, as far as those are quick to compute.

use piece_cover::{Kind, Rules};

use crate::published::{assert_published, counted, fewest, term};

#[test]
fn the_fewest_knights() {
    for n in 1..=16 {
        let (knights, count) = counted(Kind::Knight, n, Rules::default());
        assert_eq!(Some(knights), term("A006075", n), "A006075({n})");
        assert_published(count, ["A103315", "A006076"], n);
    }
}

#[test]
fn the_fewest_guarded_knights() {
    for n in 4..=12 {
        let fewest = fewest(Kind::Knight, n, Rules::default().guarded(true));
        assert_eq!(
            fewest.map(|fewest| fewest.value as u128),
            term("A261752", n - 3),
            "{n}"
        );
    }
}

#[test]
fn the_fewest_kings() {
    for n in (1..=9).chain([12]) {
        let (kings, count) = counted(Kind::King, n, Rules::default());
        assert_eq!(kings, n.div_ceil(3).pow(2) as u128);
        assert_eq!(count.solutions, term("A347554", n).unwrap(), "A347554({n})");
    }
}
