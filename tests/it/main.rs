//! The integration tests, as one binary so that they link once.

mod api;
mod broken;
mod cli;
mod docs;
mod engine;
mod files;
mod import;
mod layers;
mod links;
mod outside;
mod pictures;
mod playtests;
mod proofs;
mod puzzles;
mod repl;
mod scripts;
mod serve;
mod support;
mod svg;
#[cfg(unix)]
mod terminal;
mod test_command;
mod uci;
mod verdicts;
mod workbench;
