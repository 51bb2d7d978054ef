//! The parts of a rule that are only filled in later: closures, and the meanings of names.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::walk::Reads;
use crate::fault::Result;
use crate::kernel::board::Side;
use crate::kernel::referee::movegen::{Context, Position};

type Question<T> = dyn Fn(&Context<'_>) -> Result<T> + Send + Sync;
type Change = dyn Fn(&mut Position, Side) -> Result<()> + Send + Sync;

/// A script's closure, of which `F` is the type.
#[derive(derive_more::Debug)]
#[debug("Closure({uses:?})")]
pub struct Closure<F: ?Sized> {
    call: Arc<F>,
    pub uses: Arc<Uses>,
}

/// A closure that answers a question about a position.
pub type Hook<T> = Closure<Question<T>>;
/// A closure that changes a position on behalf of a side.
pub type Command = Closure<Change>;

/// What a [`Closure`] may do, as far as its code shows.
#[derive(Clone, Debug, Default)]
pub struct Uses {
    pub reads: Reads,
    /// It asks whether an action is a drop.
    pub drops: bool,
    /// It asks whether an action comes from these rules or groups.
    pub rules: BTreeSet<Arc<str>>,
    /// The texts in its code, any of which may name a variable or a mark.
    pub names: BTreeSet<Arc<str>>,
    /// It brings pieces into the game, or changes their kind.
    pub adds_pieces: bool,
    /// What it does, in English, if it is a word of the API and no script's closure.
    pub words: Option<String>,
    /// The closure that takes its place in an ending which is about the last action.
    pub in_ending: Option<Hook<bool>>,
}

impl<T> Hook<T> {
    pub fn question(
        uses: Uses,
        ask: impl Fn(&Context<'_>) -> Result<T> + Send + Sync + 'static,
    ) -> Self {
        Self { call: Arc::new(ask), uses: uses.into() }
    }

    pub fn ask(&self, context: &Context<'_>) -> Result<T> {
        (self.call)(context)
    }
}

impl Command {
    pub fn new(
        uses: Uses,
        run: impl Fn(&mut Position, Side) -> Result<()> + Send + Sync + 'static,
    ) -> Self {
        Self { call: Arc::new(run), uses: uses.into() }
    }

    pub fn run(&self, position: &mut Position, side: Side) -> Result<()> {
        (self.call)(position, side)
    }
}

impl<F: ?Sized> Clone for Closure<F> {
    fn clone(&self) -> Self {
        Self { call: self.call.clone(), uses: self.uses.clone() }
    }
}

impl<F: ?Sized> PartialEq for Closure<F> {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.call, &other.call)
    }
}

/// A name in a rule. It gets its meaning once every script has run, so that a later script can still
/// declare what it names.
#[derive(Clone, Debug, PartialEq)]
pub struct Name<T> {
    pub text: Arc<str>,
    pub(in crate::kernel) meaning: Option<T>,
}

impl<T> Name<T> {
    pub fn new(text: &str) -> Self {
        Self { text: text.into(), meaning: None }
    }

    pub fn bind(&mut self, find: impl FnOnce(&str) -> Result<T>) -> Result<()> {
        self.meaning = Some(find(&self.text)?);
        Ok(())
    }

    pub fn get(&self) -> &T {
        self.meaning.as_ref().expect("names are bound before a rule is used")
    }
}
