//! A script's function, with statements that the linker can read and change.
//!
//! Rhai does not export the type of a function's body, so only its parser can make one. The
//! statements are therefore kept here, and Rhai gets a body of one custom expression that runs them.

use std::ops::Deref;
use std::sync::Arc;

use rhai::{
    AST, ASTNode, Dynamic, Engine, EvalContext, Expr, Module, OptimizationLevel, ScriptFuncDef,
    Stmt, StmtBlock, Token,
};

use crate::script::sandbox::{self, Raised};

/// Separates a function's name from the number that makes it unique among files.
const SUFFIX: char = '@';
/// The keyword of the custom expression. It has a space, so no script can write it.
const KEYWORD: &str = "function body";
/// The steps that Rhai counts on its way through that expression.
const DETOUR_STEPS: u64 = 2;

/// A function or closure. Its name and parameters are those of the definition that it derefs to.
#[derive(Clone)]
pub struct Function {
    definition: Arc<ScriptFuncDef>,
    /// Always a block.
    body: Arc<Expr>,
}

impl Function {
    /// A parsed function. Unless it is a closure, `file` becomes part of its name.
    pub fn new(parsed: &ScriptFuncDef, file: usize) -> Self {
        let mut definition = parsed.clone();
        if !is_closure(&parsed.name) {
            definition.name = format!("{}{SUFFIX}{file}", parsed.name).into();
            // The linker binds each call to its function, so Rhai need not tell them apart by type.
            definition.this_type = None;
        }
        let definition = Arc::new(definition);
        let (mut alone, mut statements) = (Module::new(), Vec::new());
        alone.set_script_fn(definition.clone());
        AST::new_from_module(alone).walk(&mut |path| {
            if let [ASTNode::Stmt(outermost)] = path {
                statements.push(Stmt::clone(outermost));
            }
            true
        });
        let (start, end) = (parsed.body.start_position(), parsed.body.end_position());
        Self { definition, body: Expr::Stmt(StmtBlock::new(statements, start, end).into()).into() }
    }

    pub fn definition(&self) -> Arc<ScriptFuncDef> {
        self.definition.clone()
    }

    /// Where its body starts.
    pub fn start(&self) -> rhai::Position {
        self.body.position()
    }

    pub fn statements(&self) -> &[Stmt] {
        let Expr::Stmt(block) = &*self.body else { unreachable!("a body is a block") };
        block.statements()
    }

    /// The function that runs these statements as `change` leaves them.
    pub fn rewritten<E>(
        &self,
        change: impl FnOnce(&mut [Stmt]) -> Result<(), E>,
    ) -> Result<Self, E> {
        let mut body = Expr::clone(&self.body);
        let Expr::Stmt(block) = &mut body else { unreachable!("a body is a block") };
        change(block.statements_mut())?;
        let body = Arc::new(body);
        let definition = ScriptFuncDef {
            name: self.name.clone(),
            access: self.access,
            params: self.params.clone(),
            ..running(body.clone())
        };
        Ok(Self { definition: definition.into(), body })
    }
}

impl Deref for Function {
    type Target = ScriptFuncDef;

    fn deref(&self) -> &ScriptFuncDef {
        &self.definition
    }
}

/// Has Rhai's parser make a function whose custom expression holds `body`.
fn running(body: Arc<Expr>) -> ScriptFuncDef {
    let mut parser = Engine::new_raw();
    parser.set_optimization_level(OptimizationLevel::None);
    register_holding(&mut parser, Dynamic::from(body));
    #[expect(deprecated, reason = "Rhai marks its less stable API so; the version is pinned")]
    parser.on_parse_token(|token, _, _| match token {
        Token::True => Token::Identifier(Box::new(KEYWORD.into())),
        other => other,
    });
    // The `true` only keeps the place of the keyword.
    let ast = parser.compile("fn f() { true }").expect("this is a plain function");
    let (.., function) = ast.shared_lib().iter_script_fn_info().next().expect("as above");
    ScriptFuncDef::clone(function)
}

/// Lets an engine run rewritten functions.
pub(super) fn register(engine: &mut Engine) {
    register_holding(engine, Dynamic::UNIT);
}

fn register_holding(engine: &mut Engine, body: Dynamic) {
    engine.register_custom_syntax_with_state_raw(
        KEYWORD,
        move |_, _, held| {
            *held = body.clone();
            Ok(None)
        },
        false,
        |context, _, held| run(context, held),
    );
}

fn run(context: &mut EvalContext, held: &Dynamic) -> Raised<Dynamic> {
    sandbox::refund(DETOUR_STEPS);
    let body = held.read_lock::<Arc<Expr>>().expect("only `running` makes this expression");
    context.eval_expression_tree(&(&**body).into())
}

pub fn is_closure(function: &str) -> bool {
    function.starts_with("anon$")
}

/// A function's name as its script has it.
pub fn plain_name(function: &str) -> &str {
    function.split(SUFFIX).next().unwrap_or(function)
}
