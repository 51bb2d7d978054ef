//! Binds each name in a parsed script, makes closures capture copies, and puts in the checks that
//! keep values within the limits.

use rhai::{
    ASTNode, Expr, FlowControl, FnCallExpr, FnCallHashes, FnPtr, ImmutableString, Namespace,
    Position, Stmt, StmtBlock, Token,
};

use super::{Named, Names, natives};
use crate::kernel::{Fault, Result};
use crate::script::explain;
use crate::script::language::{Function, Span, is_closure};

/// Methods that change an array. On a captured one, the change would be lost in silence.
const CHANGING: [&str; 7] = ["push", "append", "insert", "pop", "truncate", "splice", "for_each"];

#[derive(Clone, Copy)]
pub struct Rewriter<'a> {
    pub span: &'a Span,
    pub names: &'a Names,
    pub is_library: bool,
    /// In a closure, its parameters, which begin with the variables that it captures.
    pub captured: &'a [ImmutableString],
}

impl Rewriter<'_> {
    pub fn function(self, function: &Function) -> Result<Function> {
        let captured = if is_closure(&function.name) { &function.params[..] } else { &[] };
        function.rewritten(|statements| Rewriter { captured, ..self }.statements(statements))
    }

    pub fn statements(self, statements: &mut [Stmt]) -> Result<()> {
        statements.iter_mut().try_for_each(|statement| self.statement(statement))
    }

    fn statement(self, statement: &mut Stmt) -> Result<()> {
        match statement {
            Stmt::If(flow, _) | Stmt::While(flow, _) | Stmt::Do(flow, ..) => self.flow(flow),
            Stmt::For(each, _) => self.flow(&mut each.2),
            Stmt::Switch(switch, _) => {
                self.expr(&mut switch.0)?;
                natives::weigh(&mut switch.0);
                switch.1.expressions.iter_mut().try_for_each(|case| {
                    self.expr(&mut case.lhs)?;
                    self.expr(&mut case.rhs)
                })
            }
            Stmt::Var(variable, ..) => self.expr(&mut variable.1),
            Stmt::Assignment(assignment) => {
                let (operator, sides) = &mut **assignment;
                self.check_write(&sides.lhs)?;
                if !matches!(sides.lhs, Expr::Variable(..)) {
                    self.expr(&mut sides.lhs)?;
                }
                self.expr(&mut sides.rhs)?;
                let adds = operator.get_op_assignment_info().is_some_and(|it| *it.4 == Token::Plus);
                if adds || !matches!(sides.lhs, Expr::Variable(..)) {
                    natives::check_size(&mut sides.rhs);
                    let variable = root(&sides.lhs).clone();
                    natives::check_length_after(statement, variable);
                }
                Ok(())
            }
            Stmt::FnCall(call, position) if builds_value(call) => {
                *statement = Stmt::Expr(Expr::FnCall(call.clone(), *position).into());
                self.statement(statement)
            }
            Stmt::FnCall(call, position) => {
                if let Some(marked) = self.call(call, *position)? {
                    *statement = Stmt::Block(marked.into());
                }
                Ok(())
            }
            Stmt::Block(block) => self.statements(block.statements_mut()),
            Stmt::Expr(expr) | Stmt::BreakLoop(Some(expr), ..) | Stmt::Return(Some(expr), ..) => {
                self.expr(expr)
            }
            // Without this statement, a closure takes a copy of each variable that it uses.
            Stmt::Share(_) => {
                *statement = Stmt::Noop(Position::NONE);
                Ok(())
            }
            Stmt::Import(_, position) => Err(Fault::new("`import` cannot be inside braces")
                .with_help("move it to the top of the file")
                .at(self.span.place(*position))),
            _ => Ok(()),
        }
    }

    fn flow(self, flow: &mut FlowControl) -> Result<()> {
        self.expr(&mut flow.expr)?;
        self.statements(flow.body.statements_mut())?;
        self.statements(flow.branch.statements_mut())
    }

    fn exprs<'e>(self, exprs: impl IntoIterator<Item = &'e mut Expr>) -> Result<()> {
        exprs.into_iter().try_for_each(|expr| self.expr(expr))
    }

    fn expr(self, expr: &mut Expr) -> Result<()> {
        let is_built = match expr {
            Expr::Array(..) | Expr::Map(..) | Expr::InterpolatedString(..) => true,
            Expr::FnCall(call, _) => builds_value(call),
            _ => false,
        };
        match expr {
            Expr::Array(items, _) => self.exprs(items)?,
            Expr::InterpolatedString(items, _) => {
                self.exprs(items.iter_mut())?;
                items.iter_mut().for_each(natives::weigh);
            }
            Expr::And(items, _) | Expr::Or(items, _) | Expr::Coalesce(items, _) => {
                self.exprs(items.iter_mut())?;
            }
            Expr::Map(map, _) => self.exprs(map.0.iter_mut().map(|(_, value)| value))?,
            Expr::Stmt(block) => self.statements(block.statements_mut())?,
            Expr::Dot(pair, ..) | Expr::Index(pair, ..) => {
                if is_changing(&pair.rhs) {
                    self.check_write(&pair.lhs)?;
                }
                self.exprs([&mut pair.lhs, &mut pair.rhs])?;
            }
            Expr::MethodCall(call, _) => {
                self.arguments(call)?;
                let native = call.hashes.native();
                let method = self.names.find(&call.name, call.args.len()).filter(|f| f.is_method);
                call.hashes = match method {
                    Some(method) => FnCallHashes::from_script_and_native(method.hash, native),
                    None => FnCallHashes::from_native_only(native),
                };
            }
            Expr::FnCall(call, position) => {
                if let ("Fn", [Expr::StringConstant(name, _)]) = (&*call.name, &call.args[..])
                    && let Some(function) = self.names.named(name)
                {
                    *expr = pointer(function, *position);
                } else if let Some(marked) = self.call(call, *position)? {
                    *expr = Expr::Stmt(marked.into());
                }
            }
            Expr::Variable(variable, _, position) => {
                let (local, name, namespace, _) = &**variable;
                if !namespace.is_empty() {
                    *expr = pointer(&self.imported(namespace, name, None, *position)?, *position);
                } else if local.is_none()
                    && !self.captured.contains(name)
                    && let Some(function) = self.names.named(name)
                {
                    *expr = pointer(function, *position);
                }
            }
            _ => {}
        }
        if is_built {
            natives::check_size(expr);
        }
        Ok(())
    }

    fn arguments(self, call: &mut FnCallExpr) -> Result<()> {
        self.exprs(&mut call.args)?;
        // A closure captures by copying, which takes time. `curry` can nest a value without a copy.
        let captures = matches!(call.args.split_first(), Some((Expr::DynamicConstant(..), rest))
            if rest.iter().all(|argument| matches!(argument, Expr::Variable(..))));
        if matches!(&*call.name, "print" | "debug") || call.name == "curry" && !captures {
            call.args.iter_mut().for_each(natives::weigh);
        }
        Ok(())
    }

    /// Binds a call. One that hands `game` to a library is returned as a block that notes the caller.
    fn call(self, call: &mut FnCallExpr, position: Position) -> Result<Option<StmtBlock>> {
        self.arguments(call)?;
        if call.namespace.is_empty() {
            // Marking a call as native also saves Rhai a search among the script's functions.
            call.hashes = match self.names.find(&call.name, call.args.len()) {
                Some(function) => FnCallHashes::from_hash(function.hash),
                None => FnCallHashes::from_native_only(call.hashes.native()),
            };
            return Ok(None);
        }
        let function =
            self.imported(&call.namespace, &call.name, Some(call.args.len()), position)?;
        call.namespace = Namespace::NONE;
        call.name = function.definition.name.clone();
        call.hashes = FnCallHashes::from_hash(function.hash);
        let declares =
            matches!(call.args.first(), Some(Expr::Variable(first, ..)) if first.1 == "game");
        Ok((declares && !self.is_library).then(|| {
            let call = Stmt::FnCall(call.clone().into(), position);
            StmtBlock::new([natives::entering_library(position), call], position, position)
        }))
    }

    fn imported(
        self,
        namespace: &Namespace,
        name: &str,
        arity: Option<usize>,
        position: Position,
    ) -> Result<Named> {
        let mut library = self.names;
        for step in &namespace.path {
            let import = library.imports.iter().rev().find(|(alias, _)| *alias == step.name);
            let missing = || explain::not_imported(&step.name).at(self.span.place(step.pos));
            library = &import.ok_or_else(missing)?.1;
        }
        let public = || library.functions.iter().filter(|f| f.definition.access.is_public());
        let forms = || public().filter(|function| function.name == name);
        let fits = |f: &&Named| arity.is_none_or(|arity| arity == f.definition.params.len());
        forms().find(fits).cloned().ok_or_else(|| {
            let prefix = format!("{namespace}::");
            let fault = match arity.filter(|_| forms().next().is_some()) {
                Some(arity) => explain::wrong_count(&prefix, forms().map(|f| &f.definition), arity),
                None => {
                    let known = public().map(|function| format!("{prefix}{}", function.name));
                    Fault::unknown("function", &format!("{prefix}{name}"), known)
                }
            };
            fault.at(self.span.place(position))
        })
    }

    fn check_write(self, target: &Expr) -> Result<()> {
        match root_variable(target) {
            Some((name, false, position)) if self.captured.contains(name) => {
                Err(explain::frozen(name).at(self.span.place(position)))
            }
            _ => Ok(()),
        }
    }
}

/// The variable that `a`, `a.b` or `a[b]` starts from, whether it is local, and where it stands.
pub fn root_variable(expr: &Expr) -> Option<(&ImmutableString, bool, Position)> {
    match root(expr) {
        Expr::Variable(variable, _, position) => {
            Some((&variable.1, variable.0.is_some(), *position))
        }
        _ => None,
    }
}

fn root(expr: &Expr) -> &Expr {
    match expr {
        Expr::Dot(pair, ..) | Expr::Index(pair, ..) => root(&pair.lhs),
        _ => expr,
    }
}

/// Whether a call may make a larger value of its arguments, as `+` and a closure that captures do.
fn builds_value(call: &FnCallExpr) -> bool {
    let is_number = |argument: &Expr| matches!(argument, Expr::IntegerConstant(..));
    call.name == "curry" || call.name == "+" && !call.args.iter().any(is_number)
}

fn pointer(function: &Named, position: Position) -> Expr {
    let pointer = FnPtr::from(function.definition.definition());
    Expr::DynamicConstant(Box::new(pointer.into()), position)
}

/// Whether this is a call of a method that changes an array.
pub fn is_changing(expr: &Expr) -> bool {
    matches!(expr, Expr::MethodCall(call, _) if CHANGING.contains(&&*call.name))
}

pub fn uses_this(function: &Function) -> bool {
    let mut is_other =
        |path: &[ASTNode]| !matches!(path.last(), Some(ASTNode::Expr(Expr::ThisPtr(_))));
    !function.statements().iter().all(|statement| statement.walk(&mut Vec::new(), &mut is_other))
}
