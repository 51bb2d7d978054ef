//! The parts of a rule that are only filled in later: closures, and the meanings of names.

use std::marker::PhantomData;
use std::sync::Arc;

use crate::kernel::state::Opaque;

/// A script's closure. It is called with a position, which a later stage defines, so here its type
/// is hidden. `T` is the type of its answer.
#[derive(Debug)]
pub struct Hook<T> {
    pub(in crate::kernel) closure: Opaque,
    pub uses: Uses,
    answer: PhantomData<fn() -> T>,
}

/// What a [`Hook`] may do, as far as its code shows.
#[derive(Clone, Copy, Debug, Default)]
pub struct Uses {
    /// It is handed the action in question, so its answer may differ from one action to the next.
    pub takes_action: bool,
    /// It asks the position about the action that led to it.
    pub recalls_action: bool,
    /// It brings pieces into the game, or changes their kind.
    pub adds_pieces: bool,
}

/// The answer of a closure that changes the position.
#[derive(Debug)]
pub enum Change {}

impl<T> Hook<T> {
    pub(in crate::kernel) fn new(closure: Opaque, uses: Uses) -> Self {
        Self { closure, uses, answer: PhantomData }
    }
}

impl<T> Clone for Hook<T> {
    fn clone(&self) -> Self {
        Self::new(self.closure.clone(), self.uses)
    }
}

/// A name in a rule. It gets its meaning once every script has run, so that a later script can still
/// declare what it names.
#[derive(Clone, Debug)]
pub struct Name<T> {
    pub text: Arc<str>,
    pub(in crate::kernel) meaning: Option<T>,
}

impl<T> Name<T> {
    pub fn new(text: &str) -> Self {
        Self { text: text.into(), meaning: None }
    }

    pub fn get(&self) -> &T {
        self.meaning.as_ref().expect("names are bound before a rule is used")
    }
}
