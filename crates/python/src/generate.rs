//! The keywords of `generate`, as batches.

use std::ops::ControlFlow;

use piece_cover::Difficulty;
use puzzle_diagram::Terminal;
use puzzle_report::batch::{Filing, Order, Recipe};
use puzzle_report::coins::Role;
use puzzle_report::read::Literal;
use puzzle_report::{Json, Refusal, coins, cover, stars, swap};

use crate::found::Found;
use crate::job::Work;
use crate::options::{Options, choose, missing};
use crate::unknown;

pub(crate) fn batch(sort: &str, options: &Options) -> Result<Work, Refusal> {
    match sort {
        "cover" => fill(covers(options)?, options),
        "swap" => fill(exchanges(options)?, options),
        "coins" => fill(games(options)?, options),
        "stars" => {
            let (size, stars) = (options.parsed("board")?, crate::stars::so_many(options)?);
            fill(
                stars::Generator::new(&grades(options)?, size, stars.unwrap_or(1))?,
                options,
            )
        }
        _ => Err(unknown("puzzle", sort)),
    }
}

fn covers(options: &Options) -> Result<cover::Generator, Refusal> {
    let (given, army) = crate::cover::arguments(options)?.read_orthodox(&Literal, "generate")?;
    let (rules, symmetric) = (crate::cover::rules(options), options.has("symmetric"));
    cover::Generator::new(&grades(options)?, &given, army, rules, symmetric)
}

fn grades(options: &Options) -> Result<Vec<Difficulty>, Refusal> {
    let names = (options.get("difficulty").into_iter()).flat_map(|names| names.split([',', '\n']));
    names
        .map(|name| name.parse().map_err(Refusal::new))
        .collect()
}

fn exchanges(options: &Options) -> Result<swap::Generator, Refusal> {
    let any = 0..=u32::MAX as usize;
    swap::Generator::new(
        options.parsed("board")?.ok_or_else(|| missing("board"))?,
        options.parsed("kind")?.ok_or_else(|| missing("kind"))?,
        crate::swap::rules(options),
        swap::Lengths {
            grades: grades(options)?,
            least: options.number("min_moves", any.clone())?,
            most: options.number("max_moves", any.clone())?,
        },
        options.number("per_side", any)?,
    )
}

fn games(options: &Options) -> Result<coins::Generator, Refusal> {
    let roles = [
        ("first", Role::First),
        ("second", Role::Second),
        ("both", Role::Both),
    ];
    let role = choose("role", options.required("role")?, &roles)?;
    coins::Generator::new(&crate::coins::setting(options)?, role).map_err(crate::coins::refusal)
}

/// Makes the batch. `sheet` says what its pictures hold: `both`, `puzzles` or `answers`, and `apart`
/// whether each puzzle has its own.
fn fill(recipe: impl Recipe + Send + 'static, options: &Options) -> Result<Work, Refusal> {
    let filing = match options.has("apart") {
        true => Filing::Apart,
        false => Filing::Whole,
    };
    let filed = |sheets: [&str; 2]| {
        options
            .get("sheet")
            .filter(|it| sheets.contains(it))
            .and(Some(filing))
    };
    let order = Order {
        size: options.number("batch", 1..=1_000_000)?.unwrap_or(1),
        seed: options.seed()?,
        answers: true,
        sheet: filed(["both", "puzzles"]),
        answer_sheet: filed(["puzzles", "answers"]),
        reasons: options.has("reasons"),
        title: options.get("title").map(String::from),
        site: options.get("site").map(str::parse).transpose()?,
    };
    Ok(Box::new(move |worker| {
        let (mut items, mut text, mut sheets) = (Vec::new(), String::new(), Vec::new());
        let batch = order.fill(&recipe, &worker.watch, |entry| {
            items.push(entry.json(&recipe));
            text += &(entry.question(&recipe, Terminal::plain()) + "\n");
            sheets.extend(order.apart(&recipe, entry).into_iter().flatten().next());
            ControlFlow::Continue(())
        })?;
        let json = Json::from_iter([
            ("status".into(), batch.status().name().into()),
            ("seed".into(), order.seed.to_string().into()),
            ("reason".into(), batch.stopped.into()),
            ("puzzles".into(), items.into()),
        ]);
        text.extend(batch.answers);
        sheets.extend(batch.sheet.or(batch.answer_sheet));
        Ok(Found::parts(json, text, sheets.into_iter().map(Into::into)))
    }))
}
