//! `sixtyfour stars`: files, pictures, lists and exit codes.

use std::fs;

use image::imageops::FilterType;
use serde_json::json;

use crate::program::{sixtyfour, sixtyfour_fed, sixtyfour_in};

const GRID: &str = "AAAABB/ACDABB/CCDDDB/CBBBBB/CEEBEF/CCEEEF";
const LINK: &str = "https://puzz.link/p?starbattle/6/6/1/2u9gn9c9jpmk";

#[test]
fn what_players_have_and_what_we_print_gives_the_same_solution() {
    let numbers =
        "6 6 1\n1 1 1 1 2 2\n1 3 4 1 2 2\n3 3 4 4 4 2\n3 2 2 2 2 2\n3 5 5 2 5 6\n3 3 5 5 5 6";
    let printed = ["", "--json", "--hint", "--explain", "--link"]
        .map(|flag| sixtyfour(&format!("stars {GRID} {flag}")).stdout);
    for text in [LINK, numbers]
        .into_iter()
        .chain(printed.iter().map(String::as_str))
    {
        let answer = sixtyfour_fed("stars - --json", text).exits(0).json();
        assert_eq!(
            (&answer["grid"], &answer["unique"]),
            (&json!(GRID), &json!(true)),
            "{text}"
        );
        assert_eq!(
            answer["squares"],
            json!(["a3", "b6", "c4", "d1", "e5", "f2"])
        );
    }
    for answer in &printed[..2] {
        sixtyfour_fed(&format!("stars {GRID} --check -"), answer)
            .exits(0)
            .says("A solution");
    }
    sixtyfour_fed("stars -", "AABB/ACCB/ACDB/DDDB")
        .exits(1)
        .says("Impossible");
}

#[test]
fn each_of_several_puzzles_is_answered() {
    let text = format!("{GRID}\nAABB/ACCB/ACDB/DDDB\nAAAA/BBBB/CCCC/DDDD\n");
    let counts = sixtyfour_fed("stars - --count --json", &text)
        .exits(1)
        .items();
    assert_eq!(
        Vec::from_iter(counts.iter().map(|it| &it["solutions"])),
        ["1", "0", "2"]
    );
    sixtyfour_fed("stars -", &text)
        .says("\n2. Impossible")
        .says("\n3. One of several");
    sixtyfour_fed("stars - --at a1", &text).refuses("these are 3 puzzles");
    let all = sixtyfour("stars AAAA/BBBB/CCCC/DDDD --all")
        .exits(0)
        .warns("2 solutions in 1 class");
    assert_eq!(all.stdout.lines().count(), 2);
}

#[test]
fn marks_are_judged() {
    let ask = |flags| sixtyfour(&format!("stars {GRID} {flags}"));
    ask("--check a1,b2")
        .exits(1)
        .says("The stars on a1 and b2 touch.");
    ask("--check a1,a3")
        .exits(1)
        .says("Region C has stars on a1 and a3, and may have only 1.")
        .says("File a has stars on a1 and a3");
    ask("--check a3,b6,c4,d1,e5")
        .exits(1)
        .says("missing in region F; in rank 2; in file f.");
    ask("--at f2,a1 --crossed c4,c5 --hint")
        .exits(0)
        .says("Take back the star on a1 and the cross on c4.");
    ask("--at a1").exits(1).says("--hint says");
    ask("--at a1 --crossed a1").refuses("both a star and a cross");
    ask("--at g7").refuses("g7");
    let slow = Vec::from_iter(('A'..='T').map(|mark| mark.to_string().repeat(20))).join("/");
    sixtyfour(&format!("stars {slow} --count --timeout 0.1"))
        .exits(3)
        .says("there may be more");
}

#[test]
fn a_picture_is_read_in_each_format_or_refused() {
    let folder = tempfile::tempdir().unwrap();
    let (run, file) = (
        |flags: &str| sixtyfour_in(folder.path(), flags),
        |name: &str| folder.path().join(name),
    );
    run(&format!("stars {GRID} --output shot.png")).exits(0);
    let shot = image::open(file("shot.png"))
        .unwrap()
        .resize(330, 330, FilterType::Triangle)
        .into_rgb8();
    for name in ["shot.jpg", "shot.webp", "shot.png"] {
        shot.save(file(name)).unwrap();
        let ran = run(&format!("stars {name} --explain"))
            .exits(0)
            .says("The picture was read as:");
        ran.says(&format!("Grid: {GRID}")).says("the purple region");
        let bytes = fs::read(file(name)).unwrap();
        assert_eq!(sixtyfour_fed("stars - --json", &bytes).json()["grid"], GRID);
        sixtyfour_fed("stars -", &bytes[..bytes.len() / 3]).refuses("picture");
    }
    // The header of a PNG, with its size and checksum changed.
    let mut huge = fs::read(file("shot.png")).unwrap();
    huge[16..24].copy_from_slice(&[8000_u32.to_be_bytes(); 2].concat());
    let checksum = crc32fast::hash(&huge[12..29]);
    huge[29..33].copy_from_slice(&checksum.to_be_bytes());
    sixtyfour_fed("stars -", huge).refuses("8000x8000 pixels");
    run("cover 5Q --output other.png");
    run("stars other.png").refuses("or type it");
    run("cover 5Q --output other.gif");
    run("stars other.gif").refuses("PNG, JPEG or WebP");
}
