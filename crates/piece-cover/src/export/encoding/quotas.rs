//! The quotas of a puzzle. Each attack of one piece on one square gets a literal, so that it counts once.

use std::collections::BTreeMap;

use puzzle_board::{Piece, Square};

use super::Encoding;
use crate::export::formula::Literal;
use crate::export::title::how_many;

impl Encoding<'_, '_> {
    pub(super) fn keep_the_quotas(&mut self) {
        let (puzzle, quotas) = (self.puzzle, self.puzzle.quotas());
        for units in puzzle.units() {
            (self.formula).rule(format!(
                "the pieces in each {} are {}",
                units.noun, units.quota
            ));
            for unit in units.each {
                let occupied = unit.iter().filter_map(|square| self.occupied.get(square));
                (self.formula).count(
                    occupied.copied().collect(),
                    units.quota.least()..=units.quota.most(),
                );
            }
        }
        if quotas.times.or(quotas.attacks).is_none() {
            return;
        }
        self.formula.rule(match quotas.attacks {
            Some(quota) => format!("the pieces that each piece attacks are {quota}"),
            None => "a piece attacks along its lines".into(),
        });
        let mut controllers = BTreeMap::<Square, Vec<Literal>>::new();
        for from in self.squares() {
            for (piece, stands) in self.standing[&from].clone() {
                let attacks = self.attacks_of(piece, from, stands);
                for (&square, &attacks) in attacks.iter().filter(|_| quotas.times.is_some()) {
                    controllers.entry(square).or_default().push(attacks);
                }
                let Some(quota) = quotas.attacks else {
                    continue;
                };
                let is_enemy =
                    |other: &Piece| !puzzle.has_two_sides() || other.colour != piece.colour;
                let mut victims = Vec::new();
                for (square, attacks) in attacks {
                    for enemy in self.on(square, is_enemy) {
                        let meaning = format!("{piece}{from} attacks a piece on {square}");
                        victims.push(self.formula.both(attacks, enemy, meaning));
                    }
                }
                let what = format!("pieces that {piece}{from} may attack");
                let enough = self.formula.at_least(quota.least(), &victims, &what);
                self.formula.clause([!stands, enough]);
                self.formula.count(victims, 0..=quota.most());
            }
        }
        let Some(quota) = quotas.times else { return };
        (self.formula).rule(format!(
            "{} squares are controlled {quota} times, and none more often",
            how_many(puzzle)
        ));
        let mut covered = Vec::new();
        for square in self.squares().filter(|&square| puzzle.is_target(square)) {
            let mut why = controllers.remove(&square).unwrap_or_default();
            why.extend(self.on(square, |_| !puzzle.rules().guarded));
            let least = if puzzle.misses() == 0 {
                quota.least()
            } else {
                0
            };
            if puzzle.misses() > 0 {
                let what = format!("pieces that may control {square}");
                covered.push(self.formula.at_least(quota.least(), &why, &what));
            }
            self.formula.count(why, least..=quota.most());
        }
        if puzzle.misses() > 0 {
            (self.formula).count(covered, puzzle.must_cover()..=puzzle.may_cover());
        }
    }

    /// For each square on its lines, whether `piece` `stands` on `from` and attacks it.
    fn attacks_of(
        &mut self,
        piece: Piece,
        from: Square,
        stands: Literal,
    ) -> BTreeMap<Square, Literal> {
        let mut ways = BTreeMap::<Square, Vec<Literal>>::new();
        for direction in piece.directions() {
            let (mut reaches, mut before) = (stands, None);
            for square in self.line(from, direction) {
                if let Some(before) = before.replace(square).filter(|_| !self.puzzle.rules().xray) {
                    let meaning = format!("{piece}{from} attacks {square} across {before}");
                    reaches = self.formula.both(reaches, !self.occupied[&before], meaning);
                }
                ways.entry(square).or_default().push(reaches);
            }
        }
        let any = |(square, ways)| {
            (
                square,
                self.formula
                    .any(ways, format!("{piece}{from} attacks {square}")),
            )
        };
        ways.into_iter().map(any).collect()
    }
}
