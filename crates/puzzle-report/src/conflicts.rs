//! Which flags go together: one table for the command, for Python and for each request.

use std::fmt::{self, Display};

use self::Rule::{Excludes, Needs};
use crate::refusal::Refusal;

/// What a flag asks of the others, which are separated by spaces.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Rule {
    /// None of them is given.
    Excludes(&'static str),
    /// At least one of them is.
    Needs(&'static str),
}

/// The commands that a rule holds in, the flag that it is about (or flags, if all must be given), the
/// rule, and an example of the flag at work. An example that begins with a flag follows a [`puzzle`].
type Row = (&'static str, &'static str, Rule, &'static str);

const SEARCHES: &str = "cover place";

/// The first row that is broken is told, so what is to be left out comes before what is to be added.
/// `ARMY` is an army in plain words, and `--method` is given only if it is not `exact`.
#[rustfmt::skip]
const TABLE: &[Row] = &[
    ("cover place generate", "--pieces", Excludes("--kings --queens --rooks --bishops --knights --pawns"), "cover --pieces 4Q+B"),
    (SEARCHES, "ARMY", Excludes("--pieces --kings --queens --rooks --bishops --knights --pawns"), "cover 4Q+B"),
    ("cover place check armies", "--torus", Excludes("--cylinder"), "--torus"),
    ("check", "--peace-only", Excludes("--guarded --opposite-bishops --times"), "--peace-only"),
    ("check", "--against", Excludes("--guarded --opposite-bishops --times"), "check 'Qa1 qb3' --against same"),
    ("cover check armies", "--attacks", Excludes("--peaceful"), "--attacks ..1"),

    (SEARCHES, "--any", Excludes("--fewest --most --best --worst --export"), "--any king --count"),
    (SEARCHES, "--best", Excludes("--fewest --most"), "--best"),
    ("cover", "--worst", Excludes("--fewest --best"), "--worst"),
    (SEARCHES, "--check", Excludes("--count --all --stats --export --explain --method --checkpoint"), "place 2Q --check 'Qa1 Qb3'"),
    (SEARCHES, "--count", Excludes("--all --stats"), "--count"),
    (SEARCHES, "--stats", Excludes("--all --fewest --most --best --worst"), "--stats"),
    (SEARCHES, "--export", Excludes("--count --all --stats --best --worst --method --json --output"), "--export cnf"),
    ("cover", "--explain", Excludes("--count --all --stats --export --fewest --best --worst --any --method --checkpoint --memory --per-rank --per-file --regions --times --attacks"), "cover 3B+N --given '.##../...../.#.../.#.#./#.###' --explain"),
    ("cover", "--method", Excludes("--count --all --stats --fewest"), "--method evolve --seed 1"),
    (SEARCHES, "--checkpoint", Excludes("--all --stats --method"), "--count --checkpoint count.json"),
    (SEARCHES, "--shard", Excludes("--fewest --most --best --worst"), "--count --shard 1/4"),
    (SEARCHES, "--count --shard", Excludes("--output"), "--count --shard 1/4"),
    (SEARCHES, "--division", Excludes("--fewest --most --best --worst"), "place 8Q --count --shard 1/4 --division n-queens/1"),
    (SEARCHES, "--by-size", Needs("--any"), "--any king --count --by-size"),
    (SEARCHES, "--by-size", Needs("--count"), "--any king --count --by-size"),
    (SEARCHES, "--any", Needs("--count --all --check"), "--any king --count"),
    (SEARCHES, "--distinct", Needs("--all"), "--all --distinct"),
    (SEARCHES, "--shard", Needs("--count --all"), "--count --shard 1/4"),
    (SEARCHES, "--division", Needs("--count --shard"), "place 8Q --count --shard 1/4 --division n-queens/1"),
    ("cover", "--checkpoint", Needs("--count --fewest --best --worst"), "--count --checkpoint count.json"),
    ("place", "--checkpoint", Needs("--count --most --best"), "--count --checkpoint count.json"),
    ("cover", "--seed", Needs("--method"), "--method evolve --seed 1"),

    ("swap", "--list", Excludes("--count --hint --check --stats --steps --memory --board --kind --puzzle --start --goal --at --after --turn --alternate --allow-attacks"), "--list"),
    ("swap", "--count", Excludes("--hint --check --stats"), "--count"),
    ("swap", "--hint", Excludes("--check --stats"), "--hint"),
    ("swap", "--stats", Excludes("--check --steps"), "--stats"),
    ("swap", "--puzzle", Excludes("--board --kind --start --goal"), "--puzzle guarini"),
    ("swap", "--after", Excludes("--at --turn"), "--after 'a2-b3 e2-d3'"),
    ("swap", "--goal", Needs("--start"), "--start N../.../... --goal .../.../..N"),
    ("swap", "--turn", Needs("--at"), "--start N../.../..n --alternate --at .../..N/..n --turn black"),

    ("stars", "--count", Excludes("--all --export --check --hint --explain --link --at --crossed --output"), "--count"),
    ("stars", "--all", Excludes("--export --check --hint --explain --link --at --crossed --output"), "--all"),
    ("stars", "--export", Excludes("--check --hint --explain --link --at --crossed --json --output"), "--export cnf"),
    ("stars", "--link", Excludes("--check --hint --explain --at --crossed --output"), "--link"),
    ("stars", "--check", Excludes("--hint --explain --at --crossed"), "--check a3,b6,c4,d1,e5,f2"),
    ("stars", "--hint", Excludes("--explain"), "--hint"),
    ("stars", "--distinct", Needs("--all"), "--all --distinct"),
];

/// A small puzzle of `command`, which every example that begins with a flag can be asked of.
fn puzzle(command: &str) -> &'static str {
    match command {
        "cover" => "cover 2Q --board 4",
        "place" => "place 2Q --board 4",
        "check" => "check Qb2 --board 3",
        "armies" => "armies --size 1 --board 3",
        "stars" => "stars AAAABB/ACDABB/CCDDDB/CBBBBB/CEEBEF/CCEEEF",
        _ => "swap",
    }
}

/// Flags that do not go together. As a [`Refusal`], it ends with a command that works.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conflict {
    flag: &'static str,
    /// Of the flags that are excluded, only the first that was given.
    broken: Rule,
    example: String,
}

/// Finds the first conflict among the flags of `command`, such as `cover`. `has` says whether a flag,
/// such as `--count`, is given.
pub fn check(command: &str, has: impl Fn(&str) -> bool) -> Result<(), Conflict> {
    for &(commands, flag, rule, example) in TABLE {
        if !commands.split(' ').any(|own| own == command) || !flag.split(' ').all(&has) {
            continue;
        }
        let broken = match rule {
            Excludes(others) => others.split(' ').find(|other| has(other)).map(Excludes),
            Needs(partners) => (!partners.split(' ').any(&has)).then_some(rule),
        };
        if let Some(broken) = broken {
            return Err(Conflict {
                flag,
                broken,
                example: in_full(command, example),
            });
        }
    }
    Ok(())
}

fn in_full(command: &str, example: &str) -> String {
    match example.starts_with("--") {
        true => format!("sixtyfour {} {example}", puzzle(command)),
        false => format!("sixtyfour {example}"),
    }
}

/// The example of each rule in each of its commands, for the test that runs them.
pub fn examples() -> impl Iterator<Item = String> {
    let of_row = |&(commands, _, _, example): &Row| {
        (commands.split(' ')).map(move |command| in_full(command, example))
    };
    TABLE.iter().flat_map(of_row)
}

/// What messages call a flag.
fn name(flag: &str) -> &str {
    match flag {
        "--method" => "a --method other than exact",
        "ARMY" => "an army in plain words",
        _ => flag,
    }
}

/// Writes the cause, without the example.
impl Display for Conflict {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let flag = Vec::from_iter(self.flag.split(' ').map(name)).join(" with ");
        match self.broken {
            Excludes(other) => write!(f, "{flag} does not go with {}; leave one out", name(other)),
            Needs(partners) => {
                let partners = match partners.rsplit_once(' ') {
                    Some((first, last)) => &format!("{} or {last}", first.replace(' ', ", ")),
                    None => name(partners),
                };
                write!(f, "{flag} goes only with {partners}")
            }
        }
    }
}

impl From<Conflict> for Refusal {
    fn from(conflict: Conflict) -> Self {
        Self::new(format_args!("{conflict}, as in: {}", conflict.example))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// What is said of a command whose words are `line`.
    fn told(line: &str) -> Option<String> {
        let words = Vec::from_iter(line.split(' '));
        let conflict = check(words[0], |flag| words.contains(&flag)).err();
        conflict.map(|conflict| conflict.to_string())
    }

    #[test]
    fn a_conflict_is_told_once_and_by_name() {
        #[rustfmt::skip]
        let cases = [
            ("cover --all --stats --count", "--count does not go with --all; leave one out"),
            ("place --most --best", "--best does not go with --most; leave one out"),
            ("cover --explain --count --shard", "--explain does not go with --count; leave one out"),
            ("place --count --shard --output", "--count with --shard does not go with --output; leave one out"),
            ("cover --method --count", "a --method other than exact does not go with --count; leave one out"),
            ("cover ARMY --bishops", "an army in plain words does not go with --bishops; leave one out"),
            ("generate --pieces --kings", "--pieces does not go with --kings; leave one out"),
            ("check --against --guarded", "--against does not go with --guarded; leave one out"),
            ("swap --hint --count", "--count does not go with --hint; leave one out"),
            ("cover --seed", "--seed goes only with a --method other than exact"),
            ("cover --explain --distinct", "--distinct goes only with --all"),
            ("place --any --stats", "--any goes only with --count, --all or --check"),
            ("place --any --all --by-size", "--by-size goes only with --count"),
            ("place --checkpoint", "--checkpoint goes only with --count, --most or --best"),
            ("swap --goal", "--goal goes only with --start"),
        ];
        for (line, cause) in cases {
            assert_eq!(told(line).as_deref(), Some(cause), "{line}");
        }
    }

    #[test]
    fn flags_that_go_together_pass() {
        for line in [
            "cover --queens --bishops --fewest --count --checkpoint --output",
            "cover --worst --method --seed",
            "place --most --export --checkpoint",
            "place ARMY --any --all --distinct --shard --output",
            "place --any --count --by-size --shard --division --checkpoint",
            "generate --seed",
            "swap --puzzle --after --check --steps",
        ] {
            assert_eq!(told(line), None, "{line}");
        }
    }

    #[test]
    fn each_row_can_be_broken_and_its_example_keeps_every_rule() {
        for &(commands, flag, rule, example) in TABLE {
            for command in commands.split(' ') {
                let others = match rule {
                    Excludes(others) => others,
                    Needs(_) => "",
                };
                for other in others.split(' ') {
                    assert!(told(&format!("{command} {flag} {other}")).is_some());
                }
                let example = in_full(command, example);
                assert_eq!(told(&example["sixtyfour ".len()..]), None, "{example}");
                let is_shown = |flag| flag == "ARMY" || example.contains(flag);
                assert!(flag.split(' ').all(is_shown), "{example}");
            }
        }
    }
}
