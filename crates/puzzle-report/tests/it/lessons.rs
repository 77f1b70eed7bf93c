//! The sentences and marks of explanations.

use piece_cover::{Difficulty, Generator, Rules, Size, Watch};
use puzzle_report::cover::reasons;
use puzzle_report::lesson::MOST_WORDS;

#[test]
fn every_step_is_short_and_names_or_marks_its_squares() {
    let (plain, watch) = (Rules::default(), Watch::new());
    let mut generators = Vec::new();
    for rules in [plain, plain.peaceful(true), plain.guarded(true)] {
        let each = |&grade| {
            Generator::new(grade)
                .board(Size::new(7, 7).unwrap())
                .rules(rules)
        };
        generators.extend(Difficulty::ALL.iter().map(each));
    }
    for generator in generators {
        for made in generator.batch(6, 3, &watch) {
            let puzzle = made.unwrap().puzzle;
            let explanation = puzzle.explain(&watch).unwrap();
            let lesson = reasons::lesson(&puzzle, &explanation.steps);
            assert_eq!(
                (lesson.0.len(), lesson.trials()),
                (explanation.length(), explanation.trials())
            );
            for step in &lesson.0 {
                assert!(step.text.split(' ').count() <= MOST_WORDS, "{}", step.text);
                assert!(
                    step.text.ends_with('.') && !step.text.contains(['[', '{']),
                    "{}",
                    step.text
                );
                let is_named = |at: &piece_cover::Square| step.text.contains(&at.to_string());
                assert!(
                    step.is_unnamed || step.squares.iter().all(is_named),
                    "{step:?}"
                );
                // Outside a trial, no mark may contradict the solution.
                let solution = |at| {
                    explanation
                        .solution
                        .piece_at(at)
                        .map(puzzle_diagram::Token::Piece)
                };
                assert!(
                    step.proved
                        .iter()
                        .all(|&(at, token)| solution(at) == Some(token))
                );
                if step.path.len() == 1 && step.supposed.is_empty() {
                    assert!(
                        step.crossed.iter().all(|&at| solution(at).is_none()),
                        "{step:?}"
                    );
                    assert!(
                        step.struck
                            .iter()
                            .all(|&(at, token)| solution(at) != Some(token))
                    );
                }
            }
        }
    }
}

#[test]
fn every_step_about_stars_is_short_whatever_the_regions_are_called() {
    use star_battle::{Generator, Marks, Puzzle, Tint};
    let (watch, marks) = (Watch::new(), Marks::default());
    for (side, stars, &grade) in Difficulty::ALL
        .iter()
        .flat_map(|it| [(9, 1, it), (10, 2, it)])
    {
        let generator = Generator::new(Size::new(side, side).unwrap(), stars, grade).unwrap();
        for made in generator.batch(4, 3, &watch).map(Result::unwrap) {
            // These colours have names of two words.
            let regions = made
                .puzzle
                .regions()
                .clone()
                .tinted(Tint::palette().skip(11).map(Some));
            for puzzle in [made.puzzle, Puzzle::new(regions, stars).unwrap()] {
                let steps = puzzle.explain(&marks, &watch).unwrap().steps;
                for step in puzzle_report::stars::reasons::lesson(&puzzle, &marks, &steps).0 {
                    assert!(step.text.split(' ').count() <= MOST_WORDS, "{}", step.text);
                    assert!(step.proved.iter().all(|(at, _)| made.solution.contains(at)));
                    let is_sound = step.crossed.iter().all(|at| !made.solution.contains(at));
                    assert!(is_sound || !step.supposed.is_empty(), "{step:?}");
                }
            }
        }
    }
}

#[test]
fn a_step_with_too_many_squares_to_name_marks_them() {
    // Thirty-six kings stand in the middles of 36 blocks of 3×3.
    let said = crate::ask::ask("cover --pieces 36K --board 18 --explain").unwrap();
    assert!(said.text.contains("the 36 marked squares") && said.text.contains("\n   Marked: a1, "));
    for step in said.json["steps"].as_array().unwrap() {
        assert!(step["text"].as_str().unwrap().split(' ').count() <= MOST_WORDS);
    }
}
