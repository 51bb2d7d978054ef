//! The catalogue of fairy pieces, which is the table in `scripts/lib/fairy.rhai`.

use std::sync::LazyLock;

use serde::{Deserialize, Serialize};

use crate::kernel::{Fault, Result, nearest};

#[derive(Debug, Deserialize, Serialize)]
pub struct Entry {
    pub name: String,
    pub betza: String,
    /// The game or the person that it comes from.
    pub source: String,
    pub other_names: Vec<String>,
}

/// Each row of the table is written so that it is JSON too, and so no script has to run to read it.
pub static CATALOGUE: LazyLock<Vec<Entry>> = LazyLock::new(|| {
    let lines = include_str!("../../scripts/lib/fairy.rhai").lines().map(str::trim);
    let rows = lines.filter(|line| line.starts_with("[\""));
    rows.map(|row| {
        serde_json::from_str(row.trim_end_matches(',')).expect("the tests read every row")
    })
    .collect()
});

impl Entry {
    fn names(&self) -> impl Iterator<Item = &String> {
        std::iter::once(&self.name).chain(&self.other_names)
    }
}

/// The piece with this name, whatever its case and however its words are parted.
pub fn find(name: &str) -> Result<&'static Entry> {
    let letters = |name: &str| name.to_lowercase().replace([' ', '-', '_'], "");
    let found =
        CATALOGUE.iter().find(|entry| entry.names().any(|own| letters(own) == letters(name)));
    found.ok_or_else(|| {
        let names: Vec<&String> = CATALOGUE.iter().flat_map(Entry::names).collect();
        let likeness = |own: &str| strsim::jaro_winkler(&letters(own), &letters(name));
        let likest = || {
            names.iter().map(|it| it.as_str()).max_by(|a, b| likeness(a).total_cmp(&likeness(b)))
        };
        let near = nearest(name, &names).or_else(likest).unwrap_or_default();
        Fault::new(format!("the catalogue has no piece `{name}`"))
            .with_help(format!("did you mean `{near}`? `heterodox pieces` lists them all"))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::notation::betza;

    #[test]
    fn every_piece_has_moves_a_source_and_names_of_its_own() {
        assert!(CATALOGUE.len() >= 100);
        for entry in CATALOGUE.iter() {
            assert!(!betza::parse(&entry.betza).unwrap().gait.paths.is_empty(), "{}", entry.name);
            assert!(!entry.source.is_empty());
            entry.names().for_each(|name| assert_eq!(find(name).unwrap().name, entry.name));
        }
    }

    #[test]
    fn a_name_is_found_as_people_type_it_or_else_the_nearest_is_given() {
        assert_eq!(find("Dragon-Horse").unwrap().betza, "BW");
        assert!(find("grifin").unwrap_err().help().unwrap().starts_with("did you mean `griff"));
    }
}
