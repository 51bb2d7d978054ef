//! Finds values that a script builds and never uses, such as `make_holes("d4");` on a line of its own.

use std::collections::HashSet;

use rhai::{ASTNode, Expr, FnCallExpr, Position, Stmt};

use super::Names;
use crate::kernel::Fault;
use crate::script::language::{Function, Language, Shape, Signature, Span};

/// How many calls of a script's own functions are followed, as they may call one another in a circle.
const MAX_DEPTH: usize = 4;

pub fn warnings(
    language: &Language,
    top_level: &[Stmt],
    functions: &[Function],
    names: &Names,
    span: &Span,
) -> Vec<Fault> {
    let mut finder = Finder { language, names, span, read: HashSet::new(), found: Vec::new() };
    for body in functions.iter().map(Function::statements).chain([top_level]) {
        finder.read = variables_read(body);
        finder.block(body, !std::ptr::eq(body, top_level));
    }
    finder.found.sort_by_key(|fault| fault.place().map(|place| (place.line, place.column)));
    finder.found
}

fn variables_read(statements: &[Stmt]) -> HashSet<String> {
    let mut read = HashSet::new();
    for statement in statements {
        statement.walk(&mut Vec::new(), &mut |path| {
            if let Some(ASTNode::Expr(Expr::Variable(variable, ..))) = path.last() {
                read.insert(variable.1.to_string());
            }
            true
        });
    }
    read
}

struct Finder<'a> {
    language: &'a Language,
    names: &'a Names,
    span: &'a Span,
    /// The variables that the function at hand, or else the top level, reads anywhere.
    read: HashSet<String>,
    found: Vec<Fault>,
}

impl Finder<'_> {
    /// With `gives_value`, the last statement is the value of the block, and so is used.
    fn block(&mut self, statements: &[Stmt], gives_value: bool) {
        for (index, statement) in statements.iter().enumerate() {
            self.statement(statement, gives_value && index + 1 == statements.len());
        }
    }

    fn statement(&mut self, statement: &Stmt, is_used: bool) {
        match statement {
            Stmt::If(flow, _) => {
                self.block(flow.body.statements(), is_used);
                self.block(flow.branch.statements(), is_used);
            }
            Stmt::While(flow, _) | Stmt::Do(flow, ..) => self.block(flow.body.statements(), false),
            Stmt::For(each, _) => self.block(each.2.body.statements(), false),
            Stmt::Block(block) => self.block(block.statements(), is_used),
            Stmt::Var(variable, ..) => self.variable(&variable.0.name, variable.0.pos, &variable.1),
            Stmt::FnCall(call, position) if !is_used => {
                if let Some(what) = built_by(self.language, call, self.names, 0) {
                    self.discarded(what, *position);
                }
            }
            Stmt::Expr(expr) if !is_used => {
                if let Some(what) = value_of(self.language, expr, self.names, 0) {
                    self.discarded(what, expr.start_position());
                }
            }
            _ => {}
        }
    }

    fn variable(&mut self, name: &str, position: Position, value: &Expr) {
        if self.read.contains(name) || name.starts_with('_') {
            return;
        }
        let is_option = matches!(value, Expr::Dot(pair, ..)
            if matches!(&pair.rhs, Expr::MethodCall(call, _) if call.name == "option"));
        let cause = match value_of(self.language, value, self.names, 0) {
            _ if is_option => format!("`{name}` is never used, so this option changes nothing"),
            Some(_) => format!("`{name}` is never used, so this line has no effect"),
            None => return,
        };
        let fault = Fault::new(cause).with_help("use it in a rule, or delete the line");
        self.found.push(fault.at(self.span.place(position)));
    }

    fn discarded(&mut self, what: Built, position: Position) {
        let (noun, help) = match what {
            "Edit" => (
                "an edit",
                "say when it happens, as in `game.on(\"setup\", \"a name\", ...)` for the start of \
                 the game; in a closure, write `pos.` before it",
            ),
            "Condition" => (
                "a condition",
                "give it to a rule, as in `game.win(\"a name\", ...)` or `game.forbid(\"a name\", ...)`",
            ),
            "Gait" => ("a gait", "give it to a piece, as in `game.piece(\"A\", \"a name\", ...)`"),
            "Region" => ("a region", "use it in a rule, or delete the line"),
            _ => ("a value", "use it in a rule, or delete the line"),
        };
        let fault =
            Fault::new(format!("this builds {noun} that nothing uses, so it has no effect"));
        self.found.push(fault.with_help(help).at(self.span.place(position)));
    }
}

/// The name of a value's type in the API, or [`SOMETHING`].
type Built = &'static str;
const SOMETHING: Built = "";

/// What an expression builds, if building it is all that it does.
fn value_of(language: &Language, expr: &Expr, names: &Names, depth: usize) -> Option<Built> {
    match expr {
        Expr::FnCall(call, _) => built_by(language, call, names, depth),
        Expr::Dot(pair, ..) => match &pair.rhs {
            Expr::MethodCall(call, _) => {
                result_of(language, &call.name, |it| it.receiver == Some("Region"))
            }
            Expr::Property(..) => Some(SOMETHING),
            _ => value_of(language, &pair.lhs, names, depth).filter(|&it| it != SOMETHING),
        },
        Expr::Array(items, _) => {
            items.first().map_or(Some(SOMETHING), |first| value_of(language, first, names, depth))
        }
        // A closure that captures variables is a block that ends by currying it.
        Expr::Stmt(block) => last_value(language, block.statements(), names, depth),
        Expr::Unit(_)
        | Expr::MethodCall(..)
        | Expr::And(..)
        | Expr::Or(..)
        | Expr::Coalesce(..) => None,
        _ => Some(SOMETHING),
    }
}

fn built_by(language: &Language, call: &FnCallExpr, names: &Names, depth: usize) -> Option<Built> {
    if call.is_operator_call() {
        let operands =
            call.args.iter().filter_map(|operand| value_of(language, operand, names, depth));
        let operand = operands.into_iter().find(|&it| it != SOMETHING).unwrap_or(SOMETHING);
        let compares = ["==", "!=", "<", "<=", ">", ">="].contains(&call.name.as_str());
        return Some(if compares && operand == "Number" { "Condition" } else { operand });
    }
    let library = call.namespace.path.iter().try_fold(names, |library, step| {
        Some(&*library.imports.iter().rfind(|(alias, _)| *alias == step.name)?.1)
    })?;
    match library.find(&call.name, call.args.len()) {
        // A function that ends in a plain value may have done its work before that.
        Some(function) if depth < MAX_DEPTH => {
            last_value(language, function.definition.statements(), library, depth + 1)
                .filter(|&it| it != SOMETHING)
        }
        Some(_) => None,
        None if call.name == "curry" => Some(SOMETHING),
        // `remove(pos, ...)` is another way to write `pos.remove(...)`.
        None => result_of(language, &call.name, |form| {
            form.shape == Shape::Function && form.text.matches(':').count() == call.args.len()
        })
        .filter(|_| !is_handle(call.args.first())),
    }
}

fn is_handle(argument: Option<&Expr>) -> bool {
    matches!(argument, Some(Expr::Variable(variable, ..)) if ["pos", "game"].contains(&&*variable.1))
}

fn last_value(
    language: &Language,
    statements: &[Stmt],
    names: &Names,
    depth: usize,
) -> Option<Built> {
    match statements.last()? {
        Stmt::FnCall(call, _) => built_by(language, call, names, depth),
        Stmt::Expr(expr) => value_of(language, expr, names, depth),
        _ => None,
    }
}

/// What a function of the API gives, in a form that `fits`.
fn result_of(language: &Language, name: &str, fits: impl Fn(&Signature) -> bool) -> Option<Built> {
    // Listing the API takes time, which a script that only prints should not pay.
    let form = (name != "print")
        .then(|| language.signatures().find(|it| it.name == name && fits(it)))??;
    Some(form.text.rsplit_once(" -> ")?.1)
}
