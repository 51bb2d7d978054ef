//! Finds what a closure's code could use, without running it.

use rhai::{ASTNode, Dynamic, Expr, FnPtr, Stmt};

use crate::script::language::plain_name;

pub enum Mention<'a> {
    Call {
        name: &'a str,
        is_method: bool,
        arguments: &'a [Expr],
    },
    Property(&'a str),
    /// A value that is no list, map or function.
    Value(&'a Dynamic),
}

pub(super) struct Search<'a> {
    pub visit: &'a mut dyn FnMut(Mention<'_>),
    /// The names met so far that could be those of a script's functions.
    pub functions: Vec<String>,
}

impl Search<'_> {
    /// For Rhai's `walk`, which goes on while this answers `true`.
    pub fn node(&mut self, path: &[ASTNode]) -> bool {
        match path.last() {
            Some(ASTNode::Stmt(Stmt::FnCall(call, _)) | ASTNode::Expr(Expr::FnCall(call, _))) => {
                self.call(&call.name, false, &call.args)
            }
            Some(ASTNode::Expr(Expr::MethodCall(call, _))) => {
                self.call(&call.name, true, &call.args)
            }
            Some(ASTNode::Expr(Expr::Property(it, _))) => (self.visit)(Mention::Property(&it.2)),
            Some(ASTNode::Expr(Expr::DynamicConstant(value, _))) => self.value(value),
            _ => {}
        }
        true
    }

    pub fn value(&mut self, value: &Dynamic) {
        if let Some(pointer) = value.read_lock::<FnPtr>() {
            self.call(pointer.fn_name(), false, &[]);
            pointer.iter_curry().for_each(|captured| self.value(captured));
        } else if let Ok(items) = value.as_array_ref() {
            items.iter().for_each(|item| self.value(item));
        } else if let Ok(items) = value.as_map_ref() {
            items.values().for_each(|item| self.value(item));
        } else {
            (self.visit)(Mention::Value(value));
        }
    }

    fn call(&mut self, name: &str, is_method: bool, arguments: &[Expr]) {
        if let ("Fn", [Expr::StringConstant(named, _)]) = (name, arguments) {
            return self.call(named, false, &[]);
        }
        (self.visit)(Mention::Call { name, is_method, arguments });
        if !self.functions.iter().any(|known| known == plain_name(name)) {
            self.functions.push(plain_name(name).into());
        }
    }
}
