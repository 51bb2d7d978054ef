//! Parses a script and joins it with the libraries that it imports.
//!
//! Rhai's own modules lose their imports in a stored closure, let one file's functions hide
//! another's, and share captured variables between threads. So every name is bound here, before
//! anything runs, and the result is one flat [`Program`].
//!
//! Start with [`Linker::link`]. A [`Closure`] is a piece of such a program that a rule keeps.

mod callers;
mod closure;
mod mention;
mod natives;
mod rewrite;
mod unused;

use std::collections::HashMap;
use std::sync::Arc;

use rhai::{AST, Expr, Module, Scope, Stmt};

pub use callers::{blame_caller, caller_of, forget_callers, latest_caller, place, set_caller};
pub use closure::Closure;
pub use mention::Mention;
pub use natives::register;
use rewrite::{Rewriter, uses_this};
pub use rewrite::{is_changing, root_variable};

use super::explain;
use super::language::{Function, Language, Program, Span, is_closure};
use super::sandbox::{self, Unparsed, limits};
use super::source::{Files, Script, catalog};
use crate::kernel::{Fault, Result};

/// The functions and libraries that a file can name.
#[derive(Clone, Default)]
pub struct Names {
    functions: Vec<Named>,
    imports: Vec<(String, Arc<Names>)>,
}

#[derive(Clone)]
struct Named {
    name: String,
    /// Renamed, and with its body as parsed.
    definition: Function,
    hash: u64,
    is_method: bool,
}

impl Names {
    fn named(&self, name: &str) -> Option<&Named> {
        self.functions.iter().rfind(|function| function.name == name)
    }

    fn find(&self, name: &str, arity: usize) -> Option<&Named> {
        self.functions
            .iter()
            .rfind(|function| function.name == name && function.definition.params.len() == arity)
    }
}

/// Links the scripts of one load, or the lines of one prompt.
#[derive(Clone)]
pub struct Linker {
    language: &'static Language,
    spans: Vec<Span>,
    scripts: Vec<Script>,
    functions: Vec<Function>,
    libraries: HashMap<String, Arc<Names>>,
    /// The libraries whose imports are being followed.
    importing: Vec<String>,
    warnings: Vec<Fault>,
    at_prompt: bool,
    lines: usize,
}

/// A script that is ready to run.
pub struct Linked {
    pub program: Program,
    pub ast: AST,
    /// The names of its functions and imports.
    pub defined: Vec<String>,
    /// One for each value that it, or a library that it is the first to import, builds and never uses.
    pub warnings: Vec<Fault>,
}

impl Linker {
    pub fn new(language: &'static Language) -> Self {
        Self {
            language,
            spans: Vec::new(),
            scripts: Vec::new(),
            functions: Vec::new(),
            libraries: HashMap::new(),
            importing: Vec::new(),
            warnings: Vec::new(),
            at_prompt: false,
            lines: 0,
        }
    }

    /// A linker that uses line numbers again, since a prompt may run for ever.
    pub fn for_prompt(language: &'static Language) -> Self {
        Self { at_prompt: true, ..Self::new(language) }
    }

    pub fn program(&self) -> Program {
        Program::new(self.language, self.functions.clone(), self.spans.clone())
    }

    /// The scripts of a load, in the order in which they were read.
    pub fn scripts(&self) -> &[Script] {
        &self.scripts
    }

    /// Links `script`, which may use `names` and `variables`, and adds its own names to `names`.
    pub fn link(
        &mut self,
        script: &Script,
        files: &mut Files,
        names: &mut Names,
        variables: &[&str],
    ) -> Result<Linked> {
        let (spans, functions, lines) = (self.spans.len(), self.functions.len(), self.lines);
        let known = (names.functions.len(), names.imports.len());
        let statements = self.add(script, files, names, variables, false)?;
        let own_functions = names.functions[known.0..].iter().map(|function| &function.name);
        let own_imports = names.imports[known.1..].iter().map(|(alias, _)| alias);
        let defined = own_functions.chain(own_imports).cloned().collect();
        let program = self.program();
        if self.at_prompt && self.functions.len() == functions && self.spans.len() == spans + 1 {
            // Nothing will point to this line again, so the next one can have its number.
            self.spans.pop();
            self.lines = lines;
        }
        let ast = program.with_statements(statements);
        Ok(Linked { program, ast, defined, warnings: std::mem::take(&mut self.warnings) })
    }

    fn add(
        &mut self,
        script: &Script,
        files: &mut Files,
        names: &mut Names,
        variables: &[&str],
        is_library: bool,
    ) -> Result<Vec<Stmt>> {
        let span = self.reserve(script)?;
        let ast = parse(self.language, script, &span, names, variables)?;
        if !self.at_prompt {
            self.scripts.push(script.clone());
        }

        let mut statements = Vec::new();
        for statement in ast.statements() {
            let place = || span.place(statement.position());
            match statement {
                // A stand-in that `parse` put before the text.
                Stmt::Import(..) if place().is_none() => {}
                Stmt::Import(import, _) => {
                    let (path, alias) = &**import;
                    let library = self
                        .import(path, &alias.name, script, files)
                        .map_err(|fault| fault.at(span.place(path.start_position())))?;
                    names.imports.push((alias.name.to_string(), library));
                }
                Stmt::Noop(_) => {}
                _ if is_library => return Err(not_only_functions().at(place())),
                _ => statements.push(statement.clone()),
            }
        }

        let mut scratch = Module::new();
        let mut definitions = Vec::new();
        for (.., parsed) in ast.shared_lib().iter_script_fn_info() {
            let definition = Function::new(parsed, span.offset);
            if !is_closure(&parsed.name) {
                names.functions.push(Named {
                    name: parsed.name.to_string(),
                    hash: scratch.set_script_fn(definition.definition()),
                    is_method: uses_this(&definition),
                    definition: definition.clone(),
                });
            }
            definitions.push(definition);
        }
        // The first mistake in the file is the one reported, whatever the order of Rhai's table.
        definitions.sort_by_key(Function::start);

        if catalog::kind_of(&script.source).is_none() {
            self.warnings.extend(unused::warnings(
                self.language,
                &statements,
                &definitions,
                names,
                &span,
            ));
        }

        let rewriter = Rewriter { span: &span, names, is_library, captured: &[] };
        for definition in &definitions {
            self.functions.push(rewriter.function(definition)?);
        }
        rewriter.statements(&mut statements)?;
        Ok(statements)
    }

    fn reserve(&mut self, script: &Script) -> Result<Span> {
        // The first line holds the stand-ins for imports, and the end of the text may start a line.
        let (offset, lines) = (self.lines + 1, script.text.lines().count() + 1);
        let own_lines = offset + lines - 2 * (self.spans.len() + 1);
        if own_lines > limits::LINES || offset + lines > u16::MAX.into() {
            let name = &script.source.name;
            return Err(Fault::new(format!(
                "with {name}, the scripts are longer than {} lines in all",
                limits::LINES
            )));
        }
        self.lines = offset + lines;
        let span = Span { source: script.source.clone(), offset, skipped: script.skipped, lines };
        self.spans.push(span.clone());
        Ok(span)
    }

    fn import(
        &mut self,
        path: &Expr,
        alias: &str,
        from: &Script,
        files: &mut Files,
    ) -> Result<Arc<Names>> {
        const EXAMPLE: &str = r#"write it like `import "lib/orthodox" as orthodox;`"#;
        let Expr::StringConstant(path, _) = path else {
            return Err(Fault::new("`import` needs a name in quotes").with_help(EXAMPLE));
        };
        if alias.is_empty() {
            return Err(Fault::new("this `import` gives the library no name").with_help(EXAMPLE));
        }
        let script = files.library(path, from)?;
        if let Some(library) = self.libraries.get(&script.id) {
            return Ok(library.clone());
        }
        if self.importing.contains(&script.id) {
            return Err(Fault::new(format!(
                "`{path}` imports itself, directly or by way of others"
            ))
            .with_help("move the functions that both need into a file of their own"));
        }
        let mut names = Names::default();
        self.importing.push(script.id.clone());
        let added = self.add(&script, files, &mut names, &[], true);
        self.importing.pop();
        added?;
        let names = Arc::new(names);
        self.libraries.insert(script.id.clone(), names.clone());
        Ok(names)
    }
}

fn parse(
    language: &Language,
    script: &Script,
    span: &Span,
    names: &Names,
    variables: &[&str],
) -> Result<AST> {
    let mut known = Scope::new();
    known.push_constant("game", ());
    let functions = names.functions.iter().map(|function| function.name.as_str());
    for name in functions.chain(variables.iter().copied()) {
        known.push(name, ());
    }
    let stand_ins = names.imports.iter().map(|(alias, _)| format!("import \"\" as {alias};"));
    let text = [stand_ins.collect(), "\n".repeat(span.offset), without_doc_comments(&script.text)]
        .concat();
    let place = |position| {
        let end = rhai::Position::new((span.offset + span.lines) as u16, 1);
        span.place(position).or_else(|| span.place(end)).expect("a span holds its own last line")
    };
    // Rhai would take all between two fences for one string, and do nothing.
    let mut opening = script.text.lines().take_while(|line| !line.contains("game."));
    if let Some(line) = opening.position(|line| line.trim_start().starts_with("```")) {
        return Err(Fault::new(
            "this line of backticks is a Markdown fence, and no part of a script",
        )
        .with_help("delete it, and the one at the end")
        .at(place(rhai::Position::new((span.offset + line + 1) as u16, 1))));
    }
    sandbox::compile(&language.engine, &known, &text).map_err(|error| match error {
        Unparsed::Limit(fault, position) => fault.at(place(position)),
        Unparsed::Syntax(error) => explain::syntax(language, &error.0, place(error.1)),
    })
}

/// Rhai allows `///` and `/**` only above a function, and a designer means no more than a comment.
fn without_doc_comments(text: &str) -> String {
    let plain = |line: &str| match line.trim_start().get(..3) {
        Some("///") => line.replacen("///", "// ", 1),
        Some("/**") if !line.trim_start().starts_with("/**/") => line.replacen("/**", "/* ", 1),
        _ => line.into(),
    };
    text.split_inclusive('\n').map(plain).collect()
}

fn not_only_functions() -> Fault {
    Fault::new("a file that is imported may hold only functions and imports").with_help(
        "put this in a function, such as `fn reach() { 3 }`; to build on a variant, use `game.extend`",
    )
}
