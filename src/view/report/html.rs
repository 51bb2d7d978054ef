//! A report as one page that needs no other file.

use minijinja::Environment;
use minijinja::value::Serde;
use serde::Serialize;

use super::charts::{self, Chart, Map, Slice};
use super::sample::Sample;
use super::table::Section;
use super::{figures, sections, verdict};
use crate::analysis::playtest::{Playtest, Report, Results, Summary};
use crate::kernel::{Fault, Result};
use crate::view::fault::printable;
use crate::view::svg;

#[derive(Serialize)]
struct Page {
    title: String,
    verdicts: Vec<String>,
    preface: String,
    release: String,
    sections: Vec<Section>,
    arms: Vec<Arm>,
    style: &'static str,
    script: &'static str,
}

#[derive(Serialize)]
struct Arm {
    label: Option<String>,
    definitions: String,
    slices: Vec<Slice>,
    charts: Vec<Chart>,
    maps: Vec<Map>,
    /// As JSON that is safe inside a `<script>`.
    samples: String,
}

pub fn html(playtest: &Playtest, results: &Results, report: &Report) -> Result<String> {
    let plan = &playtest.plan;
    let arm = |(index, summary): (usize, &Summary)| {
        let (rules, tally) = (&playtest.variants[index].rules, &results.tallies[index]);
        let mut records: Vec<_> = tally.samples.values().collect();
        records.sort_by_key(|record| record.fixture);
        let samples = records.into_iter().map(|record| Sample::new(playtest, record));
        let samples = serde_json::to_string(&samples.collect::<Result<Vec<_>>>()?);
        Ok(Arm {
            label: summary.label.clone(),
            definitions: svg::definitions(rules),
            slices: charts::slices(summary),
            charts: charts::charts(&results.tallies, &report.arms, index),
            maps: charts::maps(rules, tally),
            samples: samples.expect("a sample holds no map").replace('<', "\\u003c"),
        })
    };
    let page = Page {
        title: figures::title(plan),
        verdicts: verdict::verdicts(plan, report),
        preface: figures::preface(plan, report).join(" "),
        release: plan.release.clone(),
        sections: sections::sections(plan, report),
        arms: report.arms.iter().enumerate().map(arm).collect::<Result<_>>()?,
        style: include_str!("page.css"),
        script: include_str!("page.js"),
    };
    // The name's ending is what turns escaping on.
    Environment::new()
        .render_named_str("page.html", include_str!("page.html"), Serde(&page))
        .map(|page| printable(&page).into())
        .map_err(|error| Fault::new(format!("cannot lay out the page: {error}")))
}
