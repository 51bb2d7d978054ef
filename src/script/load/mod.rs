//! Runs a game's scripts: the base with its parents, then the modifiers, then what waits for all.
//!
//! The scripts declare their rules through a [`GameHandle`], and the compiled result is a
//! [`Variant`]. Start with [`variant()`], below.

mod armies;
mod binding;
mod definition;
mod draft;
mod endings;
mod exceptions;
mod functions;
mod key;
mod state;
mod variant;

use std::mem;
use std::sync::Arc;

use rhai::{Dynamic, Scope};

pub use draft::Draft;
pub use functions::register;
pub use state::{GameHandle, Loading};
pub use variant::{LoadError, Variant};

use super::explain;
use super::language::Language;
use super::link::{self, Linked, Linker, Names};
use super::sandbox::{self, limits};
use super::source::catalog::{self, Kind};
use super::source::{Script, Spec, header};
use crate::kernel::{Fault, Result};
use draft::Layer;
use state::{update, with};

/// Loads on this thread, which needs a stack that is large enough for scripts.
pub fn variant(language: &'static Language, spec: &Spec) -> Result<Variant, LoadError> {
    let loading = Loading::new(Linker::new(language), &spec.settings);
    let (ran, mut state) = loading.during(|| run_all(spec));
    ran.and_then(|()| finish(spec, &mut state)).map_err(|fault| failure(fault, spec, state))
}

fn failure(fault: Fault, spec: &Spec, state: Loading) -> LoadError {
    let mut fault = link::blame_caller(state.setting_fault.unwrap_or(fault));
    let is_built_in = fault.place().is_some_and(|place| catalog::kind_of(&place.source).is_some());
    if is_built_in && state.refusal.is_some() {
        fault = explain::unplaced(&fault);
    } else if is_built_in && !spec.settings.is_empty() {
        fault = fault.with_note(format!("while loading {spec}"));
    }
    let refuser = match state.layer {
        Some(Layer::Modifier(name)) if state.refusal.is_some() => Some(name),
        _ => None,
    };
    LoadError { fault, refusal: state.refusal, refuser, files: state.files.paths }
}

fn run_all(spec: &Spec) -> Result<()> {
    let base = with(|state| {
        let base = match &spec.source {
            Some(source) => state.files.given(source)?,
            None => state.files.named(Kind::Variant, &spec.base)?,
        };
        state.named.push(base.clone());
        for name in &spec.modifiers {
            let modifier = state.files.named(Kind::Modifier, name)?;
            state.named.push(modifier.clone());
            state.add_modifier(modifier, true)?;
        }
        state.enter(Layer::Base);
        Ok(base)
    })?;
    run_base(&base)?;

    for modifier in with(Loading::close_base)? {
        update(|state| state.enter(Layer::Modifier(modifier.name.clone())))?;
        run_file(&modifier)?;
    }
    run_deferred()?;

    let mut typed = with(|state| Ok(mem::take(&mut state.typed)))?;
    typed.extend(spec.typed.iter().map(|text| Script::typed(text)));
    let (mut names, mut scope) = (Names::default(), Scope::new());
    for script in typed {
        update(Loading::enter_prompt)?;
        drop(run(&link(&script, &mut names, &scope)?, &mut scope)?);
        run_deferred()?;
    }
    Ok(())
}

/// Runs the base, or one of its ancestors.
fn run_base(script: &Script) -> Result<()> {
    with(|state| {
        if state.running.iter().any(|child| child.id == script.id) {
            return Err(Fault::new(format!(
                "{} extends itself, directly or by way of others",
                script.name
            )));
        }
        if !header::is_packed(&script.text) {
            state.lineage.push(script.about());
        }
        Ok(())
    })?;
    run_file(script)
}

fn run_file(script: &Script) -> Result<()> {
    update(|state| {
        state.running.push(script.clone());
        state.note_generation();
    })?;
    let mut scope = Scope::new();
    let linked = link(script, &mut Names::default(), &scope)?;
    drop(run(&linked, &mut scope)?);
    update(|state| {
        state.running.pop();
        state.note_generation();
        state.warnings.extend(linked.warnings);
        state.typed.extend(script.packed_typing());
    })
}

pub fn link(script: &Script, names: &mut Names, scope: &Scope) -> Result<Linked> {
    let variables: Vec<&str> = scope.iter_raw().map(|(name, ..)| name).collect();
    with(|state| state.linker.link(script, &mut state.files, names, &variables))
}

pub fn run(linked: &Linked, scope: &mut Scope) -> Result<Dynamic> {
    let result = linked.program.language().engine.eval_ast_with_scope(scope, &linked.ast);
    result.map_err(|error| explain::failure(*error, &linked.program))
}

/// Runs what `game.finally` put off, and what that puts off in its turn.
pub fn run_deferred() -> Result<()> {
    while let Some(closure) = with(|state| Ok(state.next_deferred()))? {
        sandbox::charge(1)?;
        drop(closure.call(&mut [])?);
    }
    Ok(())
}

fn finish(spec: &Spec, state: &mut Loading) -> Result<Variant> {
    let options = state.options.finish()?;
    Arc::make_mut(&mut state.definition).key = Some(key::key(state, &options));
    let rules = state.compile()?;
    let base = state.lineage.first().cloned().unwrap_or_else(|| state.named[0].about());
    let (mut name, mut title) = (base.name, base.title);
    for modifier in state.modifiers.iter().filter(|modifier| modifier.is_named) {
        name = format!("{name}+{}", modifier.script.name);
        title = format!("{title} + {}", modifier.script.about().title);
    }
    Ok(Variant {
        spec: spec.clone(),
        name,
        title,
        lineage: mem::take(&mut state.lineage),
        modifiers: state.modifiers.iter().map(|modifier| modifier.script.about()).collect(),
        options,
        rules,
        warnings: state.files.warnings.drain(..).chain(state.warnings.drain(..)).collect(),
        files: state.files.paths.clone(),
        definition: Arc::clone(&state.definition),
        program: state.linker.program(),
        user_files: mem::take(&mut state.files.read),
        named: state
            .named
            .iter()
            .map(|script| (script.name.clone(), script.source.clone()))
            .collect(),
    })
}

impl Loading {
    /// Runs `work` within the limits of a load, with `game` standing for this state.
    pub fn during<T>(self, work: impl FnOnce() -> Result<T>) -> (Result<T>, Self) {
        link::forget_callers();
        state::lend(self, || sandbox::metered(limits::LOAD, work))
    }
}
