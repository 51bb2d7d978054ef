//! Reads the sources, and holds each folder to what it may use.
//!
//! Test code is exempt: whatever stands under `#[cfg(test)]` is not read.

use std::fs;
use std::path::{Path, PathBuf};

use proc_macro2::{Delimiter, TokenStream, TokenTree};

// In each of these lists, a part may use only the parts before it.
const CRATE: &[&str] = &[
    "allocator",
    "controls",
    "fault",
    "kernel",
    "geometry",
    "game",
    "host",
    "notation",
    "script",
    "record",
    "engine",
    "analysis",
    "view",
    "session",
    "embed",
    "web",
    "cli",
];
const SCRIPT: &[&str] = &[
    "sandbox",
    "source",
    "language",
    "explain",
    "link",
    "load",
    "api",
    "inventory",
    "lint",
    "driver",
    "reference",
];
const KERNEL: &[&str] = &["effort", "board", "state", "referee"];

/// What needs an operating system. Other code gets its files, threads and clock from `host`.
const SYSTEM: &[&str] = &[
    "std::env",
    "std::fs",
    "std::net",
    "std::os",
    "std::process",
    "std::thread",
    "std::time::Instant",
    "std::time::SystemTime",
    "ctrlc",
    "dirs",
    "libc",
    "rayon",
    "signal_hook",
    "tempfile",
    "tokio",
];
/// The parts that may name any of it. `cli` and `web` are features, which a browser does without.
const NEAR_SYSTEM: &[&str] = &["host", "cli", "web"];
/// The parts below `host` that name one thing each.
const SYSTEM_EXCEPTIONS: &[(&str, &str)] = &[("allocator", "libc")];

#[test]
fn the_crates_folders_keep_their_order() {
    assert_none(unlisted("crate", CRATE));
    assert_none(upward_uses("crate", CRATE));
}

#[test]
fn the_folders_of_script_keep_their_order() {
    assert_none(unlisted("crate::script", SCRIPT));
    assert_none(upward_uses("crate::script", SCRIPT));
}

#[test]
fn the_folders_of_the_kernel_keep_their_order() {
    assert_none(unlisted("crate::kernel", KERNEL));
    assert_none(upward_uses("crate::kernel", KERNEL));
}

#[test]
fn only_host_asks_the_system_for_anything() {
    let mut found = Vec::new();
    for module in modules() {
        let part = first_below(&module.name, "crate").unwrap_or_default();
        let is_barred =
            |it| !NEAR_SYSTEM.contains(&part) && !SYSTEM_EXCEPTIONS.contains(&(part, it));
        for path in &module.paths {
            // A word alone may well be a variable, and a crate's name is never a whole path.
            let is_named = |it| first_below(path, it).is_some() || path == it && it.contains("::");
            if SYSTEM.iter().any(|&it| is_named(it) && is_barred(it)) {
                found.push(format!("{} uses {path}", module.name));
            }
        }
    }
    assert_none(found);
}

#[test]
fn only_the_allocator_and_the_doors_of_webassembly_have_unsafe_code() {
    let modules = modules().into_iter();
    let with_unsafe = modules.filter(|module| module.paths.iter().any(|path| path == "unsafe"));
    let mut names: Vec<_> = with_unsafe.map(|module| module.name).collect();
    names.sort();
    assert_eq!(names, ["crate::allocator", "crate::host::browser", "crate::web::studio::exports"]);
}

#[test]
fn a_use_against_the_order_is_found() {
    let has = |found: Vec<String>, line: &str| found.iter().any(|it| it == line);
    let direct = upward_uses("crate::script", &["link", "sandbox"]);
    assert!(has(direct, "crate::script::link uses crate::script::sandbox::limits"));
    let exported = upward_uses("crate::script", &["api", "language"]).join("\n");
    assert!(exported.contains("uses crate::script::Document"), "{exported}");
    assert!(has(unlisted("crate", &CRATE[1..]), "crate::allocator has no place in the order"));
}

#[test]
fn paths_are_read_from_code_alone() {
    let code = r#"
        use super::{b::{self, C}, d};
        /// crate::in_a_comment
        const F: &str = "crate::in_a_string";
        #[cfg(test)]
        use crate::{only, in_tests};
        #[cfg(test)]
        mod tests { use crate::in_tests; }
        fn g() { print!("{}", crate::h::<u8>()) }
    "#;
    let mut modules = Vec::new();
    read_module("crate::a::z", code.parse().unwrap(), &mut modules);
    let own: Vec<_> = modules[0].paths.iter().filter(|it| it.starts_with("crate::")).collect();
    assert_eq!(own, ["crate::a::b", "crate::a::b::C", "crate::a::d", "crate::h"]);
}

#[track_caller]
fn assert_none(found: Vec<String>) {
    assert!(found.is_empty(), "{}", found.join("\n"));
}

/// The parts of `folder` that `order` leaves out.
fn unlisted(folder: &str, order: &[&str]) -> Vec<String> {
    let is_unlisted = |name: &String| {
        first_below(name, folder)
            .is_some_and(|part| *name == format!("{folder}::{part}") && !order.contains(&part))
    };
    let names = modules().into_iter().map(|module| module.name).filter(is_unlisted);
    names.map(|name| format!("{name} has no place in the order")).collect()
}

/// Each place where a part of `folder` uses one that comes later in `order`.
fn upward_uses(folder: &str, order: &[&str]) -> Vec<String> {
    let modules = modules();
    let own = modules.iter().find(|module| module.name == folder).expect(folder);
    let index = |part: &str| order.iter().position(|&it| it == part);
    // A name that the folder exports again counts as the part that it comes from.
    let exporter = |name: &str| {
        let mut exports = own.paths.iter().filter(|path| path.ends_with(&format!("::{name}")));
        exports.find_map(|path| index(first_below(path, folder).or(path.split("::").next())?))
    };
    let rank = |path: &str| first_below(path, folder).and_then(|it| index(it).or(exporter(it)));
    let mut found = Vec::new();
    for module in &modules {
        let Some(own_rank) = first_below(&module.name, folder).and_then(index) else { continue };
        let upward = module.paths.iter().filter(|path| rank(path) > Some(own_rank));
        found.extend(upward.map(|path| format!("{} uses {path}", module.name)));
    }
    found
}

/// The segment of `path` that follows `start`.
fn first_below<'a>(path: &'a str, start: &str) -> Option<&'a str> {
    path.strip_prefix(start)?.strip_prefix("::")?.split("::").next()
}

struct Module {
    /// As in `crate::script::link`.
    name: String,
    /// Every word and path in its code, with `use` lists spread out, and `self` and `super` resolved.
    paths: Vec<String>,
}

fn src() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("src")
}

/// Every module of the library.
fn modules() -> Vec<Module> {
    let mut modules = Vec::new();
    read_module("crate", file_of("crate"), &mut modules);
    modules
}

fn file_of(module: &str) -> TokenStream {
    let path = module.split("::").skip(1).fold(src(), |path, name| path.join(name));
    let files = [path.join("lib.rs"), path.join("mod.rs"), path.with_extension("rs")];
    let text = files.iter().find_map(|file| fs::read_to_string(file).ok()).expect(module);
    text.parse().expect(module)
}

/// Adds a module to `modules`, after those that it declares.
fn read_module(name: &str, code: TokenStream, modules: &mut Vec<Module>) {
    let (mut tokens, mut own) = (without_tests(code).into_iter(), TokenStream::new());
    while let Some(token) = tokens.next() {
        if matches!(&token, TokenTree::Ident(word) if word == "mod") {
            let child = format!("{name}::{}", tokens.next().expect("a module has a name"));
            match tokens.next() {
                Some(TokenTree::Group(body)) => read_module(&child, body.stream(), modules),
                _ => read_module(&child, file_of(&child), modules),
            }
        } else {
            own.extend([token]);
        }
    }
    let mut paths = Vec::new();
    collect_paths(own, &[], &mut paths);
    let paths = paths.iter().map(|path| resolved(name, path)).collect();
    modules.push(Module { name: name.into(), paths });
}

/// Leaves out each item under `#[cfg(test)]`. An item ends with a semicolon or with braces.
fn without_tests(code: TokenStream) -> Vec<TokenTree> {
    let (mut kept, mut is_test) = (Vec::new(), false);
    for token in code {
        match &token {
            TokenTree::Punct(sign) if is_test => is_test = sign.as_char() != ';',
            TokenTree::Group(group) if is_test => is_test = group.delimiter() != Delimiter::Brace,
            _ if is_test => {}
            TokenTree::Group(group) if is_cfg_test(group.stream()) => is_test = true,
            _ => kept.push(token),
        }
    }
    kept
}

fn is_cfg_test(attribute: TokenStream) -> bool {
    attribute.into_iter().take(3).map(|token| token.to_string()).eq(["cfg", "(test)"])
}

/// Finds the paths in `code`. Within the braces of a `use`, each of them goes on from `prefix`.
fn collect_paths(code: TokenStream, prefix: &[String], paths: &mut Vec<Vec<String>>) {
    // The path that is being read, and the number of colons since its last word.
    let (mut path, mut colons) = (Vec::new(), 0);
    for token in without_tests(code) {
        match token {
            TokenTree::Punct(sign) if sign.as_char() == ':' => {
                colons += 1;
                continue;
            }
            TokenTree::Ident(word) if colons == 2 => path.push(word.to_string()),
            TokenTree::Group(list) if colons == 2 => {
                collect_paths(list.stream(), &std::mem::take(&mut path), paths);
            }
            other => {
                paths.push(std::mem::take(&mut path));
                match other {
                    TokenTree::Ident(word) => path = [prefix, &[word.to_string()]].concat(),
                    TokenTree::Group(group) => collect_paths(group.stream(), &[], paths),
                    TokenTree::Punct(_) | TokenTree::Literal(_) => {}
                }
            }
        }
        colons = 0;
    }
    paths.push(path);
}

/// A path as it would be written from the crate's root.
fn resolved(module: &str, path: &[String]) -> String {
    let is_relative = matches!(path, [first, _, ..] if first == "self" || first == "super");
    let mut whole: Vec<&str> = module.split("::").filter(|_| is_relative).collect();
    for segment in path {
        match segment.as_str() {
            "self" => {}
            "super" => drop(whole.pop()),
            name => whole.push(name),
        }
    }
    whole.join("::")
}
