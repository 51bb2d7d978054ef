//! A linked script's functions, and the files that they came from.

use std::sync::Arc;

use rhai::{AST, Module, NativeCallContext, Position, Stmt};

use super::{Function, Language};
use crate::kernel::{Place, Source};

/// Rhai's positions name no file, so each file is parsed as if it began where the last one ended.
#[derive(Clone)]
pub struct Span {
    pub source: Arc<Source>,
    /// Lines before this text, as Rhai counts them.
    pub offset: usize,
    /// Lines before this text in `source`, which a packed file shares among several scripts.
    pub skipped: usize,
    pub lines: usize,
}

impl Span {
    pub fn place(&self, position: Position) -> Option<Place> {
        let line = position.line()?.checked_sub(self.offset)?;
        (1..=self.lines).contains(&line).then(|| Place {
            source: self.source.clone(),
            line: line + self.skipped,
            column: position.position().unwrap_or(1),
        })
    }
}

/// Every function and closure that a script can reach, in one module.
#[derive(Clone)]
pub struct Program {
    module: Arc<Module>,
    parts: Arc<Parts>,
}

struct Parts {
    language: &'static Language,
    functions: Vec<Function>,
    spans: Vec<Span>,
}

/// The module's variable that holds its [`Parts`], where a native function can find them.
const PARTS: &str = "parts";

impl Program {
    pub fn new(language: &'static Language, functions: Vec<Function>, spans: Vec<Span>) -> Self {
        let mut module = Module::new();
        for function in &functions {
            module.set_script_fn(function.definition());
        }
        let parts = Arc::new(Parts { language, functions, spans });
        module.set_var(PARTS, parts.clone());
        Self { module: module.into(), parts }
    }

    /// The program that is making a call.
    pub fn of(ctx: &NativeCallContext) -> Option<Self> {
        let module = ctx.namespaces().first()?.clone();
        Some(Self { parts: module.get_var_value(PARTS)?, module })
    }

    pub fn language(&self) -> &'static Language {
        self.parts.language
    }

    pub fn module(&self) -> Arc<Module> {
        self.module.clone()
    }

    pub fn with_statements(&self, statements: Vec<Stmt>) -> AST {
        AST::new(statements, self.module())
    }

    pub fn functions(&self) -> impl Iterator<Item = &Function> {
        self.parts.functions.iter()
    }

    pub fn place(&self, position: Position) -> Option<Place> {
        self.parts.spans.iter().find_map(|span| span.place(position))
    }
}
