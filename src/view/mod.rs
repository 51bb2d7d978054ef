//! A position, a report or a fault as text, SVG or HTML.

pub mod check;
pub mod english;
pub mod fault;
mod labels;
pub mod learnt;
pub mod markdown;
pub mod moves;
pub mod proofs;
pub mod report;
pub mod review;
pub mod sheet;
pub mod svg;
pub mod text;
