//! A script's closure, kept so that a rule can call it in any position and on any thread.

use std::cell::RefCell;
use std::fmt;
use std::mem;
use std::sync::Arc;

use rhai::{
    Caches, Dynamic, EvalAltResult, EvalContext, Expr, FnPtr, GlobalRuntimeState,
    NativeCallContext, Scope, Stmt, StmtBlock,
};
use thread_local::ThreadLocal;

use super::mention::{Mention, Search};
use crate::kernel::{Fault, Place, Result};
use crate::script::explain;
use crate::script::language::{Function, Program, plain_name};
use crate::script::sandbox::{self, limits};

/// A closure or function from a script, with frozen copies of the variables that it captured.
#[derive(Clone)]
pub struct Closure(Arc<Inner>);

struct Inner {
    program: Program,
    body: Expr,
    captured: Vec<(String, Dynamic)>,
    parameters: Vec<String>,
    place: Option<Place>,
    /// Frames that are not in use. There are several if the closure has set itself off.
    #[expect(clippy::vec_box, reason = "a frame is moved out and back for every call")]
    idle: ThreadLocal<RefCell<Vec<Box<Frame>>>>,
}

/// What Rhai needs for a call. Reusing it spares copying the captured values and finding each
/// native function again.
struct Frame {
    global: GlobalRuntimeState,
    caches: Caches,
    /// The captured values as constants, then a slot for each parameter.
    scope: Scope<'static>,
}

impl Closure {
    pub fn new(ctx: &NativeCallContext, pointer: FnPtr) -> Result<Self> {
        let program = Program::of(ctx).ok_or_else(|| not_scripted(&pointer))?;
        Self::within(program, &pointer)
    }

    fn within(program: Program, pointer: &FnPtr) -> Result<Self> {
        let values = pointer.curry();
        let function = (program.functions())
            .filter(|f| f.name == pointer.fn_name() && f.params.len() >= values.len())
            .max_by_key(|function| function.params.len())
            .ok_or_else(|| not_scripted(pointer))?
            .clone();
        values.iter().try_for_each(sandbox::weigh)?;
        let start = function.start();
        let mut names = function.params.iter().map(ToString::to_string);
        Ok(Self(Arc::new(Inner {
            body: match function.statements() {
                [Stmt::Expr(expr)] => (**expr).clone(),
                all => Expr::Stmt(StmtBlock::new(all.iter().cloned(), start, start).into()),
            },
            captured: (values.iter().zip(&mut names)).map(|(v, name)| (name, v.clone())).collect(),
            parameters: names.collect(),
            place: program.place(start),
            program,
            idle: ThreadLocal::new(),
        })))
    }

    /// How many parameters stand between its bars.
    pub fn arity(&self) -> usize {
        self.0.parameters.len()
    }

    /// Goes through all that it could use: in its body, in the values that it has captured, and in
    /// the functions and closures that those lead to.
    pub fn mentions(&self, visit: &mut dyn FnMut(Mention<'_>)) {
        let mut search = Search { visit, functions: Vec::new() };
        self.0.captured.iter().for_each(|(_, value)| search.value(value));
        self.0.body.walk(&mut Vec::new(), &mut |path| search.node(path));
        let mut next = 0;
        while let Some(name) = search.functions.get(next).cloned() {
            let functions = self.0.program.functions().filter(|f| plain_name(&f.name) == name);
            for statement in functions.flat_map(Function::statements) {
                statement.walk(&mut Vec::new(), &mut |path| search.node(path));
            }
            next += 1;
        }
    }

    /// The values that it has captured.
    pub fn captured(&self) -> impl Iterator<Item = &Dynamic> {
        self.0.captured.iter().map(|(_, value)| value)
    }

    /// Where its body starts.
    pub fn place(&self) -> Option<Place> {
        self.0.place.clone()
    }

    /// Calls it within the limits of one call. The arguments are used up.
    pub fn call(&self, arguments: &mut [Dynamic]) -> Result<Dynamic> {
        let inner = &*self.0;
        if arguments.len() != inner.parameters.len() {
            return Err(self.wrong_count(arguments.len()));
        }
        let idle = inner.idle.get_or_default();
        let frame = idle.borrow_mut().pop();
        let mut frame = frame.unwrap_or_else(|| inner.frame());
        let result = sandbox::metered(limits::CALL, || {
            // The caller goes through the answer outside any limit.
            inner
                .run(&mut frame, arguments)
                .and_then(|answer| sandbox::weigh(&answer).map(|()| answer))
        });
        // Emptying the slots releases the position that the arguments may lend.
        let mut slots = inner.parameters.iter();
        if result.is_ok() && slots.all(|name| frame.scope.get_mut(name).map(mem::take).is_some()) {
            idle.borrow_mut().push(frame);
        }
        result.map_err(|fault| fault.at(self.place()))
    }

    #[cold]
    fn wrong_count(&self, given: usize) -> Fault {
        let takes = explain::count(self.arity(), "parameter");
        Fault::new(format!("this closure has {takes}, but it is called with {given}"))
            .at(self.place())
    }
}

impl Inner {
    #[cold]
    fn frame(&self) -> Box<Frame> {
        let mut global = self.program.language().engine.new_global_runtime_state();
        global.lib.push(self.program.module());
        let mut scope = Scope::new();
        for (name, value) in &self.captured {
            scope.push_constant_dynamic(name, value.clone());
        }
        for name in &self.parameters {
            scope.push(name, ());
        }
        // Rhai would otherwise drop the cache with the first function that the closure calls.
        let mut caches = Caches::new();
        caches.push_fn_resolution_cache();
        Box::new(Frame { global, caches, scope })
    }

    fn run(&self, frame: &mut Frame, arguments: &mut [Dynamic]) -> Result<Dynamic> {
        let Frame { global, caches, scope } = frame;
        for (name, argument) in self.parameters.iter().zip(arguments) {
            if let Some(slot) = scope.get_mut(name) {
                *slot = mem::take(argument);
            }
        }
        let mut context =
            EvalContext::new(&self.program.language().engine, global, caches, scope, None);
        context.eval_expression_tree(&(&self.body).into()).or_else(|error| match *error {
            EvalAltResult::Return(value, _) => Ok(value),
            error => Err(explain::pinpoint(explain::failure(error, &self.program))),
        })
    }
}

fn not_scripted(pointer: &FnPtr) -> Fault {
    Fault::new(format!("`{}` is not a function of this script", pointer.fn_name()))
        .with_help("write a closure, such as `|pos| ...`")
}

#[cfg(test)]
impl Closure {
    /// The closure that `text` ends with.
    pub fn from_text(text: &str) -> Result<Self> {
        use super::{Linker, Names};
        use crate::script::driver::language;
        use crate::script::load::{self, Loading};
        use crate::script::source::Script;

        let make = || {
            let mut scope = Scope::new();
            let linked = load::link(&Script::typed(text), &mut Names::default(), &scope)?;
            let pointer = load::run(&linked, &mut scope)?.cast();
            Self::within(linked.program, &pointer)
        };
        crate::with_big_stack(|| Loading::new(Linker::new(language()), &[]).during(make).0)
    }
}

impl fmt::Debug for Closure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "|{}| ...", self.0.parameters.join(", "))
    }
}
