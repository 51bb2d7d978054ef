//! The pages of the manual that are generated from the scripts.

use std::collections::BTreeMap;
use std::{env, fs};

use super::combinations::{PAIRED, combine, hosted};
use super::{built_in, load, root};
use crate::script::catalog::{self, Kind};
use crate::script::{About, Variant};
use crate::view::sheet::{choices, sentence};

const NOTICE: &str = "<!-- Generated from scripts/ by `UPDATE_DOCS=1 cargo test`. -->";

#[track_caller]
fn keep_current(name: &str, blocks: &[String]) {
    let (path, page) =
        (root().join("docs").join(name), format!("{NOTICE}\n\n{}\n", blocks.join("\n\n")));
    if env::var_os("UPDATE_DOCS").is_some() {
        fs::write(&path, &page).unwrap();
    }
    let stored = crate::notation::text::read(&path).unwrap_or_default();
    assert!(stored == page, "docs/{name} is out of date: run `UPDATE_DOCS=1 cargo test`");
}

fn table(rows: Vec<Vec<String>>) -> String {
    let line = |cells: &Vec<String>| {
        let cells: Vec<String> = cells.iter().map(|cell| cell.replace('|', "\\|")).collect();
        format!("| {} |", cells.join(" | "))
    };
    let mut lines: Vec<String> = rows.iter().map(line).collect();
    lines.insert(1, format!("|{}", "---|".repeat(rows[0].len())));
    lines.join("\n")
}

fn strings<const N: usize>(cells: [&str; N]) -> Vec<String> {
    cells.map(String::from).into()
}

/// A modifier's credit, rules and own options.
fn section(about: &About, variant: &Variant) -> Vec<String> {
    let mut facts = vec![format!("`+{}`: {}", about.name, about.summary)];
    facts.extend(about.by.as_ref().map(|by| format!("Credit: {}.", by.trim_end_matches('.'))));
    let mut blocks = vec![facts.join(" ")];
    blocks.extend(Some(about.text.clone()).filter(|text| !text.is_empty()));
    let mut rows = vec![strings(["Option", "Default", "Values", "Meaning"])];
    for option in variant.options.iter().filter(|option| option.script == about.name) {
        let (name, default) = (format!("`{}`", option.name), option.default.to_string());
        rows.push(vec![name, default, choices(option).unwrap_or_default(), option.help.clone()]);
    }
    blocks.extend((rows.len() > 1).then(|| table(rows)));
    blocks
}

#[test]
fn the_page_of_variants_is_current() {
    let mut blocks = strings([
        "# Variants",
        "Each name leads to the game's script, which opens with its rules and its credit. `heterodox rules VARIANT` prints\n\
        them with the options, the start and a diagram of each piece's moves. Any game takes [modifiers](modifiers.md).",
    ]);
    for (family, games) in catalog::by_family(catalog::list(Kind::Variant)) {
        let folder = family.to_lowercase().replace(' ', "-");
        let mut rows = vec![vec![family, "Board".into(), "In short".into()]];
        for About { name, summary, .. } in &games {
            let script = format!("scripts/variants/{folder}/{name}.rhai");
            assert!(root().join(&script).exists(), "{script}");
            let size = crate::view::text::board_size(load(name).rules.board());
            rows.push(vec![format!("[`{name}`](../{script})"), size, sentence(summary)]);
        }
        blocks.push(table(rows));
    }
    keep_current("variants.md", &blocks);
}

/// A row for each modifier and reason. A trial is a modifier, what it was tried with, and any refusal.
fn refusals(
    headings: [&str; 3],
    trials: impl Iterator<Item = (String, String, Option<String>)>,
) -> String {
    let mut groups = BTreeMap::<(String, Option<String>), Vec<String>>::new();
    for (modifier, other, reason) in trials {
        groups.entry((modifier, reason)).or_default().push(other);
    }
    let rows = groups.iter().filter_map(|((modifier, reason), refused)| {
        let has_one_reason = groups.keys().filter(|it| it.0 == *modifier).count() == 2;
        let names = match groups.get(&(modifier.clone(), None)) {
            Some(taken) if has_one_reason && refused.len() > 10 * taken.len() => {
                format!("all but {}", taken.join(", "))
            }
            _ => refused.join(", "),
        };
        Some(vec![modifier.clone(), names, sentence(reason.as_ref()?)])
    });
    table([strings(headings)].into_iter().chain(rows).collect())
}

#[test]
fn the_page_of_modifiers_is_current() {
    let (modifiers, games) = (&built_in(Kind::Modifier), &built_in(Kind::Variant));
    let mut blocks = strings([
        "# Modifiers",
        "A modifier is one script that goes on top of any game that suits it, your own too:\n\
        `chess+alice`, `mine.rhai+atomic+progressive`. Their order does not matter.",
    ]);
    for about in catalog::list(Kind::Modifier) {
        blocks.push(format!("## {}", about.title));
        blocks.extend(section(&about, &hosted(&about.name)));
    }
    blocks.extend(strings([
        "## What combines",
        "Every modifier goes on every built-in game, except as below. A game that does not suit is refused as it\n\
        loads, with the reason. The tests load each combination, and play seeded random games of most.",
    ]));
    let on_games = modifiers.iter().flat_map(|modifier| {
        let trial = move |game: &String| {
            (
                format!("`+{modifier}`"),
                format!("`{game}`"),
                combine(game, &[modifier]).unwrap().err(),
            )
        };
        games.iter().map(trial)
    });
    blocks.push(refusals(["Modifier", "Refuses", "Why"], on_games));
    for base in PAIRED {
        let is_taken = |modifier: &&String| combine(base, &[modifier]).unwrap().is_ok();
        let taken = &Vec::from_iter(modifiers.iter().filter(is_taken));
        let pairs = taken.iter().enumerate().flat_map(|(index, &first)| {
            let trial = move |&second: &&String| {
                let refusal = combine(base, &[first, second]).unwrap().err();
                (format!("`+{first}`"), format!("`+{second}`"), refusal)
            };
            taken[index + 1..].iter().map(trial)
        });
        blocks.push(format!("On `{base}`, any two of the rest go together, except these:"));
        blocks.push(refusals(["Modifier", "With", "Why not"], pairs));
    }
    keep_current("modifiers.md", &blocks);
}
