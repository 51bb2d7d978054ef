//! The functions that a script can call: the native ones, which make up a [`Language`], and those of
//! scripts, which make up a [`Program`].
//!
//! Nothing here knows which native functions there are. The stages above register theirs through
//! [`Document`], and the driver hands the finished language down to the linker. Start with
//! [`Language`], below.

mod document;
mod function;
mod program;
mod tokens;

use std::collections::BTreeSet;
use std::sync::OnceLock;

use rhai::Engine;

pub use document::{Document, Entry, Shape, Signature, Topic};
pub use function::{Function, is_closure, plain_name};
pub use program::{Program, Span};
pub use tokens::tokens;

use super::sandbox;

/// Rhai's evaluator deals with these itself.
const KEYWORDS: [&str; 9] =
    ["print", "debug", "type_of", "Fn", "call", "curry", "is_shared", "is_def_var", "is_def_fn"];

/// A sandboxed engine with its native functions, and their documentation.
pub struct Language {
    /// It holds no state: what a load or a call needs belongs to its thread.
    pub engine: Engine,
    register: fn(&mut Engine),
    topics: OnceLock<Vec<Topic>>,
    native_names: OnceLock<BTreeSet<String>>,
}

impl Language {
    pub fn new(register: fn(&mut Engine)) -> Self {
        let mut engine = sandbox::engine();
        function::register(&mut engine);
        register(&mut engine);
        Self { engine, register, topics: OnceLock::new(), native_names: OnceLock::new() }
    }

    /// The whole API, in the order of registration.
    pub fn topics(&self) -> &[Topic] {
        self.topics.get_or_init(|| document::recorded(self.register))
    }

    pub fn signatures(&self) -> impl Iterator<Item = &Signature> {
        let entries = self.topics().iter().flat_map(|topic| &topic.entries);
        entries.flat_map(|entry| &entry.signatures)
    }

    /// The name of every native function, Rhai's own included.
    pub fn native_names(&self) -> &BTreeSet<String> {
        self.native_names.get_or_init(|| {
            let names = self.engine.collect_fn_metadata(
                None,
                |it| Some(it.metadata.name.to_string()),
                true,
            );
            names.into_iter().chain(KEYWORDS.map(Into::into)).collect()
        })
    }
}
