//! The files of cases. A case is a command, and indented under it what must hold of its answer:
//!
//! | Line | Means |
//! |---|---|
//! | `solved`, `impossible`, `failed` or `stopped` | its status |
//! | `begins TEXT`, `says TEXT` | its text, where `\n` is a new line |
//! | `/POINTER JSON` | a value of its JSON |
//! | `refused TEXT` | it is refused, with these words among others |
//!
//! The `"puzzle"` of every answer must also pose the same question again.

use serde_json::{Value, from_str, from_value};

use crate::ask::{Said, ask, ask_words};

fn holds(line: &str, said: &Said) -> bool {
    let (word, rest) = line.split_once(' ').unwrap_or((line, ""));
    let text = rest.replace("\\n", "\n");
    match word {
        "begins" => said.text.starts_with(&text),
        "says" => said.text.contains(&text),
        _ if word.starts_with('/') => {
            said.json.pointer(word) == Some(&from_str::<Value>(rest).unwrap())
        }
        status => said.json["status"] == status,
    }
}

fn run(cases: &str) {
    let mut lines = (cases.lines())
        .filter(|line| !line.is_empty() && !line.starts_with('#'))
        .peekable();
    let mut faults = Vec::new();
    while let Some(command) = lines.next() {
        let answer = ask(command);
        let claims = std::iter::from_fn(|| lines.next_if(|line| line.starts_with(' ')));
        let claims: Vec<_> = claims.map(str::trim_start).collect();
        assert!(!claims.is_empty(), "{command} claims nothing");
        for claim in claims {
            let is_true = match (&answer, claim.strip_prefix("refused ")) {
                (Ok(said), None) => holds(claim, said),
                (Err(refusal), Some(words)) => refusal.to_string().contains(words),
                _ => false,
            };
            faults.extend((!is_true).then(|| format!("{command}\n  not {claim}\n  {answer:?}")));
        }
        if let Ok(Said { json, .. }) = answer {
            let again = ask_words(from_value(json["puzzle"].clone()).unwrap()).map(|it| it.json);
            if again.as_ref() != Ok(&json) {
                faults.push(format!(
                    "{command}\n  {json}\n  is posed again as {again:?}"
                ));
            }
        }
    }
    assert!(faults.is_empty(), "\n{}", faults.join("\n"));
}

#[test]
fn covering() {
    run(include_str!("../data/covering.txt"));
}

#[test]
fn verdicts() {
    run(include_str!("../data/verdicts.txt"));
}

#[test]
fn exchanging() {
    run(include_str!("../data/exchanging.txt"));
}
