//! Generates the page's types. `UPDATE_PROTOCOL=1 cargo test protocol` writes them anew.

use std::collections::BTreeMap;
use std::{env, fs};

use ts_rs::{Config, TS, TypeVisitor};

use super::message::{Answer, Part, Request};

const FILE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/web/page/protocol.d.ts");
const HEAD: &str = r#"// Generated from the types in message.rs: see protocol.rs.

/** What a request of one sort takes. */
export type Details<All extends { do: string }, Name> = Omit<Extract<All, { do: Name }>, "do">;

/** What it gives back. */
export type Result<All, Name> = [Extract<All, { do: Name }>] extends [never]
  ? undefined
  : Extract<All, { do: Name }> extends { value: infer Value } ? Value : never;

/** All that a tab has been told about its game. */
export type Shared = { [One in Part as One["part"]]: One["value"] };
"#;

/// The declaration of each type that has been reached, by name.
struct Declarations {
    config: Config,
    found: BTreeMap<String, String>,
}

impl TypeVisitor for Declarations {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        if T::output_path().is_none() {
            return;
        }
        let declaration =
            format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
        match self.found.insert(T::ident(&self.config), declaration.clone()) {
            Some(other) => assert_eq!(other, declaration, "two types have one name"),
            None => T::visit_dependencies(self),
        }
    }
}

#[test]
fn the_protocol_of_the_page_is_current() {
    let config = Config::new().with_large_int("number");
    let mut all = Declarations { config, found: BTreeMap::new() };
    all.visit::<Request>();
    all.visit::<Answer>();
    all.visit::<Part>();
    let text = [HEAD.to_owned()].into_iter().chain(all.found.into_values()).collect::<Vec<_>>();
    let text: String = text.join("\n").lines().flat_map(|line| [line.trim_end(), "\n"]).collect();
    if env::var_os("UPDATE_PROTOCOL").is_some() {
        fs::write(FILE, &text).unwrap();
    }
    assert!(fs::read_to_string(FILE).unwrap() == text, "run this test with UPDATE_PROTOCOL=1");
}
