//! Reads the functions and closures of a user's scripts, which may not have run yet.

use rhai::{ASTNode, Expr, FnCallExpr, Position, Stmt};

use crate::kernel::{Fault, Place};
use crate::script::explain;
use crate::script::language::Program;
use crate::script::load::Variant;
use crate::script::source::catalog;

/// What reading a user's functions and closures shows.
#[derive(Clone, Debug, Default)]
pub struct Scan {
    /// Functions and properties that do not exist.
    pub faults: Vec<Fault>,
    /// The strings that are passed to the script API, and so may name something.
    pub names: Vec<Literal>,
}

/// A string in quotes that is an argument of a call.
#[derive(Clone, Debug)]
pub struct Literal {
    /// The function or method that is called.
    pub function: String,
    /// Which argument it is, from 0, and not counting what stands before the dot.
    pub index: usize,
    /// What stands between the quotes.
    pub text: String,
    /// Where it stands.
    pub place: Place,
}

struct Scanner<'a> {
    program: &'a Program,
    scan: Scan,
}

impl Variant {
    /// Looks for mistyped names in code that runs only in play.
    pub fn scan(&self) -> Scan {
        let mut scanner = Scanner { program: &self.program, scan: Scan::default() };
        for function in self.program.functions() {
            for statement in function.statements() {
                statement.walk(&mut Vec::new(), &mut |path| {
                    path.last().inspect(|node| scanner.visit(node)).is_some()
                });
            }
        }
        let mut scan = scanner.scan;
        let order = |place: &Place| (place.source.name.clone(), place.line, place.column);
        scan.faults.sort_by_key(|fault| fault.place().map(order));
        scan.names.sort_by_key(|literal| order(&literal.place));
        scan
    }
}

impl Scanner<'_> {
    fn visit(&mut self, node: &ASTNode) {
        match *node {
            ASTNode::Stmt(Stmt::FnCall(call, position))
            | ASTNode::Expr(Expr::FnCall(call, position) | Expr::MethodCall(call, position)) => {
                self.call(call, *position)
            }
            ASTNode::Expr(Expr::Property(property, position)) => {
                self.property(&property.2, *position)
            }
            _ => {}
        }
    }

    fn users_place(&self, position: Position) -> Option<Place> {
        self.program.place(position).filter(|place| catalog::kind_of(&place.source).is_none())
    }

    fn call(&mut self, call: &FnCallExpr, position: Position) {
        let Some(place) = self.users_place(position) else {
            return;
        };
        if call.is_operator_call() || !call.hashes.is_native_only() {
            return;
        }
        if !explain::has_function(self.program.language(), &call.name) {
            // A closure that is kept in a map is called like a method.
            if !is_key(&call.name, &place) {
                self.scan
                    .faults
                    .push(explain::unknown_function(&call.name, None, self.program).at(place));
            }
            return;
        }
        for (index, argument) in call.args.iter().enumerate() {
            if let Expr::StringConstant(text, position) = argument
                && let Some(place) = self.users_place(*position)
            {
                self.scan.names.push(Literal {
                    function: call.name.to_string(),
                    index,
                    text: text.to_string(),
                    place,
                });
            }
        }
    }

    fn property(&mut self, name: &str, position: Position) {
        if let Some(place) = self.users_place(position)
            && !explain::has_property(self.program.language(), name)
            && !is_key(name, &place)
        {
            self.scan
                .faults
                .push(explain::unknown_property(self.program.language(), name, None).at(place));
        }
    }
}

/// Whether the script gives some map this key.
fn is_key(name: &str, place: &Place) -> bool {
    let text = &place.source.text;
    let forms = [format!("{name}:"), format!("\"{name}\""), format!(".{name} = ")];
    forms.iter().any(|form| text.contains(form))
}
