//! Runs Rhai that is typed at the prompt.

use std::collections::BTreeSet;
use std::mem;

use rhai::{ASTNode, Dynamic, Expr, Scope, Stmt, Token};

use super::language;
use crate::kernel::{Fault, Result};
use crate::script::link::{self, Linked, Linker, Names};
use crate::script::load::{self, Loading, Variant};
use crate::script::source::Script;
use crate::script::{api, explain, sandbox};

/// Runs what a user types, and keeps its variables, functions and imports for later lines.
#[derive(Clone)]
pub struct Console {
    scope: Scope<'static>,
    names: Names,
    linker: Linker,
    /// What had been typed into the variant before this console began.
    inherited: Vec<String>,
    lines: Vec<Line>,
    /// Whether a line may import a file or read a picture.
    pub reads_files: bool,
}

/// The result of running a line.
pub struct Evaluated {
    /// The value of its last statement.
    pub value: Dynamic,
    /// That value as text, which is empty if there is none.
    pub shown: String,
    /// The new rules, if the line changed them.
    pub variant: Option<Variant>,
}

/// A line that changed the rules, or that such a line might depend on.
#[derive(Clone, Default)]
struct Line {
    text: String,
    changes_rules: bool,
    /// The names that it defines or defines again.
    defines: BTreeSet<String>,
    /// Variables that it may change.
    alters: BTreeSet<String>,
    mentions: BTreeSet<String>,
    /// The name of a value from the caller, such as `pos`, if the line reads one.
    reads_given: Option<String>,
}

impl Console {
    /// A console with no variables, for a game that has just been loaded.
    pub fn new(variant: &Variant) -> Self {
        Self {
            scope: Scope::new(),
            names: Names::default(),
            linker: Linker::for_prompt(language()),
            inherited: variant.spec.typed.clone(),
            lines: Vec::new(),
            reads_files: true,
        }
    }

    /// The lines with which this console has made `variant`. They go into a script, so it forgets
    /// those that changed the rules.
    pub fn hand_over(&mut self, variant: &Variant) -> Vec<String> {
        self.lines.retain(|line| !line.changes_rules);
        variant.spec.typed[self.inherited.len()..].to_vec()
    }

    /// Goes on with its variables, for a game whose script has taken in what was typed before.
    pub fn forget_rules(&mut self, variant: &Variant) {
        self.inherited.clone_from(&variant.spec.typed);
    }

    /// Whether `text` leaves a bracket, a comment or an expression open, so that more must follow.
    pub fn is_incomplete(text: &str) -> bool {
        let mut depth = 0;
        let mut last = Token::EOF;
        for token in tokens(text) {
            match &token {
                Token::LeftBrace
                | Token::LeftBracket
                | Token::LeftParen
                | Token::MapStart
                | Token::QuestionBracket => depth += 1,
                Token::RightBrace | Token::RightBracket | Token::RightParen if depth == 0 => {
                    return false;
                }
                Token::RightBrace | Token::RightBracket | Token::RightParen => depth -= 1,
                // The tokenizer alone cannot follow a string in backticks.
                Token::InterpolatedString(_) => return ends_too_soon(text),
                Token::LexError(_) => return text.matches('`').count() % 2 == 1,
                _ => {}
            }
            last = token;
        }
        depth > 0 || last.precedence().is_some() || matches!(last, Token::Equals | Token::Period)
    }

    /// Runs `text`, in which the `given` names are variables. They come back as it left them.
    ///
    /// If it fails, nothing has changed.
    pub fn eval(
        &mut self,
        variant: &Variant,
        text: &str,
        given: &mut [(&str, Dynamic)],
    ) -> Result<Evaluated> {
        let (mut console, variant, text) = (self.clone(), variant.clone(), text.to_owned());
        let mut values: Vec<_> =
            given.iter().map(|(name, value)| (name.to_string(), value.clone())).collect();
        let (evaluated, console, values) = sandbox::supervised(move || {
            let evaluated = console.run(&variant, &text, &mut values).map_err(link::blame_caller);
            evaluated.map(|evaluated| (evaluated, console, values))
        })??;
        *self = console;
        given.iter_mut().zip(values).for_each(|(slot, (_, value))| slot.1 = value);
        Ok(evaluated)
    }

    fn run(
        &mut self,
        variant: &Variant,
        text: &str,
        given: &mut [(String, Dynamic)],
    ) -> Result<Evaluated> {
        for (name, value) in given.iter_mut() {
            api::print_against(value);
            self.scope.set_or_push(name.as_str(), mem::take(value));
        }
        let mut loading = Loading::resume(variant, self.linker.clone());
        loading.files.is_barred = !self.reads_files;
        let (ran, state) = loading.during(|| {
            let linked = load::link(&Script::typed(text), &mut self.names, &self.scope)?;
            let value = load::run(&linked, &mut self.scope)?;
            let shown = explain::show(&value, &linked.program)?;
            load::run_deferred()?;
            Ok((linked, value, shown))
        });
        let (linked, value, shown) = ran?;
        self.scope = self.scope.clone_visible();
        for (name, value) in given.iter_mut() {
            *value = self.scope.remove(name).unwrap_or_default();
        }

        let line = Line { changes_rules: state.is_changed, ..Line::new(text, &linked, given) };
        if line.changes_rules || !line.defines.is_empty() || !line.alters.is_empty() {
            self.lines.push(line);
        }
        let mut changed = None;
        if state.is_changed {
            let variant = changed.insert(variant.clone());
            variant.spec.typed = self.typed()?;
            variant.rules = state.compile()?;
            variant.definition = state.definition;
            for file in state.files.read {
                if !variant
                    .user_files
                    .iter()
                    .any(|known| (&known.root, &known.path) == (&file.root, &file.path))
                {
                    variant.user_files.push(file);
                }
            }
        }
        self.linker = state.linker;
        Ok(Evaluated { value, shown, variant: changed })
    }

    /// The lines that changed the rules, with those that they depend on.
    fn typed(&self) -> Result<Vec<String>> {
        let mut wanted = BTreeSet::new();
        let mut typed = Vec::new();
        for line in self.lines.iter().rev() {
            if !line.changes_rules
                && line.defines.is_disjoint(&wanted)
                && line.alters.is_disjoint(&wanted)
            {
                continue;
            }
            if let Some(name) = &line.reads_given {
                return Err(Fault::new(format!(
                    "the rules cannot depend on the `{name}` of this moment"
                ))
                .with_help(format!(
                    "for a rule that looks at each position, write a closure: `|{name}| ...`"
                )));
            }
            wanted.retain(|name| !line.defines.contains(name));
            wanted.extend(line.mentions.iter().cloned());
            typed.push(line.text.clone());
        }
        Ok(self.inherited.iter().cloned().chain(typed.into_iter().rev()).collect())
    }
}

impl Line {
    fn new(text: &str, linked: &Linked, given: &[(String, Dynamic)]) -> Self {
        let mut line = Self { text: terminated(text, linked), ..Self::default() };
        for statement in linked.ast.statements() {
            statement.walk(&mut Vec::new(), &mut |path| {
                line.note(path, given);
                true
            });
        }
        // Every word of the text counts, so that names in blocks, interpolations and functions are
        // found.
        let words = text.split(|c: char| !c.is_alphanumeric() && c != '_');
        let variables = mem::take(&mut line.mentions);
        line.defines.extend(linked.defined.iter().cloned());
        let is_own = |word: &str| line.defines.contains(word) && !variables.contains(word);
        line.mentions = words.filter(|word| !is_own(word)).map(Into::into).collect();
        line
    }

    fn note(&mut self, path: &[ASTNode], given: &[(String, Dynamic)]) {
        let root = |expr| link::root_variable(expr).map(|(name, ..)| name.to_string());
        let is_given = |name: &str| given.iter().any(|(given, _)| given == name);
        match path {
            [ASTNode::Stmt(Stmt::Var(variable, ..))] => {
                self.defines.insert(variable.0.name.to_string());
            }
            [.., ASTNode::Stmt(Stmt::Assignment(assignment))] => {
                self.alters.extend(root(&assignment.1.lhs))
            }
            [.., ASTNode::Expr(Expr::Dot(pair, ..))] if link::is_changing(&pair.rhs) => {
                self.alters.extend(root(&pair.lhs))
            }
            [.., ASTNode::Expr(Expr::Variable(variable, ..))] if variable.0.is_none() => {
                if is_given(&variable.1) {
                    self.reads_given = Some(variable.1.to_string());
                }
                self.mentions.insert(variable.1.to_string());
            }
            _ => {}
        }
        self.alters.retain(|name| !is_given(name));
    }
}

/// Adds the final semicolon, which a script needs and the prompt does not.
fn terminated(text: &str, linked: &Linked) -> String {
    let text = text.trim();
    let is_block =
        text.ends_with('}') && linked.ast.statements().last().is_none_or(Stmt::is_self_terminated);
    let last_line = text.lines().last().unwrap_or_default();
    match tokens(text).last() {
        Some(Token::SemiColon) => text.into(),
        _ if is_block => text.into(),
        _ if last_line.contains("//") => format!("{text}\n;"),
        _ => format!("{text};"),
    }
}

fn tokens(text: &str) -> impl Iterator<Item = Token> {
    let inputs = [text];
    let (tokens, _) = language().engine.lex(&inputs);
    let tokens = tokens.map(|(token, _)| token).take_while(|token| *token != Token::EOF);
    tokens.filter(|token| !matches!(token, Token::Comment(_))).collect::<Vec<_>>().into_iter()
}

fn ends_too_soon(text: &str) -> bool {
    let opened = |open: char, close: char| text.matches(open).count() > text.matches(close).count();
    text.matches('`').count() % 2 == 1 || opened('(', ')') || opened('[', ']') || opened('{', '}')
}
