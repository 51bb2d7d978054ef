//! Errors in the text of a script.

use rhai::{LexError, ParseErrorType};

use super::not_imported;
use crate::kernel::{Fault, Place, nearest};
use crate::script::language::Language;
use crate::script::sandbox::limits;

pub fn syntax(language: &Language, error: &ParseErrorType, place: Place) -> Fault {
    use ParseErrorType as E;
    if let Some(fault) = typographic(&place) {
        return fault;
    }
    let fault = match error {
        E::BadInput(error) => bad_input(error, &place),
        E::MissingToken(token, purpose) => return missing(token, purpose, place),
        E::UnexpectedEOF => Fault::new("the script ends in the middle of a statement")
            .at(after_previous_code(&place)),
        E::Reserved(word) => reserved(word),
        E::VariableExpected | E::PropertyExpected | E::FnMissingName => match word_at(&place) {
            word if word.starts_with(char::is_alphabetic) => reserved(&word),
            _ => Fault::new("a name must come here"),
        },
        E::VariableUndefined(name) => unknown_variable(language, name, Some(&place)),
        E::ModuleUndefined(alias) => not_imported(alias),
        E::UnknownOperator(operator) => unexpected(operator),
        E::DuplicatedProperty(key) => Fault::new(format!("this map has the key `{key}` twice")),
        E::FnDuplicatedDefinition(name, _) => {
            Fault::new(format!("the function `{name}` is defined twice"))
        }
        E::WrongFnDefinition => Fault::new("a function cannot be defined inside braces")
            .with_help("move it out, or look for a missing `}` above"),
        E::AssignmentToConstant(name) if name == "game" => {
            Fault::new("`game` cannot be set with `=`")
                .with_help("call one of its functions, as in `game.board(10, 10)`")
        }
        E::AssignmentToConstant(name) if !name.is_empty() => {
            Fault::new(format!("`{name}` is a constant, so it cannot be changed"))
                .with_help("declare it with `let`")
        }
        E::AssignmentToConstant(_) | E::AssignmentToInvalidLHS(_) => {
            Fault::new("`=` needs a variable on its left").with_help("to compare, write `==`")
        }
        E::ExprTooDeep => Fault::new("this is nested too deeply, or chained too long")
            .with_help("give its parts names with `let`"),
        E::TooManyFunctions => Fault::new(format!(
            "this file has more than {} functions and closures",
            limits::FUNCTIONS
        )),
        E::LoopBreak => Fault::new("`break` and `continue` belong inside a loop"),
        other => Fault::new(lowered(&other.to_string())),
    };
    fault.at(place)
}

/// One of Rhai's own messages, in the style of ours.
pub fn lowered(message: &str) -> String {
    let mut chars = message.chars();
    let first = chars.next().into_iter().flat_map(char::to_lowercase);
    first.chain(chars).collect::<String>().replace('\'', "`")
}

fn line_of(place: &Place) -> &str {
    place.source.text.lines().nth(place.line - 1).unwrap_or_default()
}

fn word_at(place: &Place) -> String {
    let rest = line_of(place).chars().skip(place.column.saturating_sub(1));
    rest.take_while(|&c| c.is_alphanumeric() || c == '_').collect()
}

/// Word processors and web pages put in characters that only look like the plain ones.
fn typographic(place: &Place) -> Option<Fault> {
    let mut in_string = false;
    let line = line_of(place);
    let code = line.split("//").next().unwrap_or(line);
    let mut last_curly = None;
    for (index, c) in code.chars().enumerate() {
        let (what, plain) = match c {
            '"' | '`' => {
                in_string = !in_string;
                last_curly = None;
                continue;
            }
            '“' | '”' | '„' | '‘' | '’' | '«' | '»' => {
                ("a curly quote", "a straight `\"`")
            }
            '–' | '—' | '−' if !in_string => ("a dash", "a plain `-`"),
            '\u{a0}' | '\u{2000}'..='\u{200b}' | '\u{202f}' | '\u{3000}' if !in_string => {
                ("an unusual space", "a plain space")
            }
            _ => continue,
        };
        let shown = if what.ends_with("space") {
            format!("U+{:04X}", u32::from(c))
        } else {
            format!("`{c}`")
        };
        let fault = Fault::new(format!("{shown} is {what}, such as word processors put in"))
            .with_help(format!("type {plain} in its place"))
            .at(Place { column: index + 1, ..place.clone() });
        if !in_string {
            return Some(fault);
        }
        last_curly = Some(fault);
    }
    last_curly
}

fn bad_input(error: &LexError, place: &Place) -> Fault {
    match error {
        LexError::UnterminatedString => Fault::new("this string has no closing quote"),
        LexError::MalformedChar(_) => {
            Fault::new("a string needs double quotes").with_help("write `\"` in place of each `'`")
        }
        LexError::MalformedEscapeSequence(escape) => {
            Fault::new(format!("`{escape}` has no meaning in a string"))
                .with_help("for a backslash write `\\\\`; in a path, write `/`")
        }
        LexError::UnexpectedInput(text) => unexpected(text),
        LexError::ImproperSymbol(symbol, advice) => match &**symbol {
            "=" => Fault::new("`=` sets a variable, and cannot stand here")
                .with_help("to compare, write `==`"),
            "#" => unexpected(symbol),
            _ if advice.is_empty() || advice.contains("reserved") => reserved(symbol),
            _ if advice.contains("Should it be") => {
                let better = advice.rsplit('\'').nth(1).unwrap_or_default();
                Fault::new(format!("Rhai has no `{symbol}`"))
                    .with_help(format!("did you mean `{better}`?"))
            }
            _ => unexpected(symbol),
        },
        LexError::MalformedNumber(_) | LexError::MalformedIdentifier(_) => {
            Fault::new(format!("`{}` is neither a number nor a name", word_at(place)))
                .with_help("if it is text, put it in quotes")
        }
        other => Fault::new(lowered(&other.to_string())),
    }
}

fn unexpected(text: &str) -> Fault {
    let fault = Fault::new(format!("`{text}` cannot stand here"));
    match text {
        "#" => fault.with_help("a comment starts with `//`, and a map with `#{`"),
        "=>" | "->" => fault.with_help("a closure is written `|pos| ...`"),
        ")" | "]" | "}" => {
            fault.with_help("look for a missing value before it, or for a bracket too many")
        }
        _ => fault,
    }
}

fn reserved(word: &str) -> Fault {
    let fault = Fault::new(format!("`{word}` is a reserved word in Rhai"));
    match word {
        "eval" | "try" | "catch" => Fault::new(format!("scripts cannot use `{word}`")),
        "if" => fault.with_help("as a setting, a condition is called `when`"),
        "var" => fault.with_help("declare a variable with `let`"),
        "null" | "nil" => fault.with_help("no value is written `()`"),
        "match" | "case" => {
            fault.with_help("choose another name; to choose among values, use `switch`")
        }
        _ if word.starts_with(char::is_alphabetic) => fault.with_help(format!(
            "choose another name, such as `{word}_`; as a key of a map, put it in quotes"
        )),
        _ => unexpected(word),
    }
}

fn map_without_hash() -> Fault {
    Fault::new("a map starts with `#{`").with_help("write it like `#{ piece: \"K\" }`")
}

fn missing(token: &str, purpose: &str, place: Place) -> Fault {
    let word = word_at(&place);
    let next = line_of(&place).chars().nth(place.column.saturating_sub(1));
    let fault = match (token, &*word) {
        (_, "and") => Fault::new("Rhai has no `and`")
            .with_help("write `&&`; between regions or conditions, `&`"),
        (_, "or") => Fault::new("Rhai has no `or`")
            .with_help("write `||`; between regions or conditions, `|`"),
        (";", _) if next == Some(':') => map_without_hash(),
        (";", _) if matches!(next, Some(')' | ']')) => {
            Fault::new("this bracket does not match the one that is open")
                .with_help("look for a missing `}` before it, or for a bracket too many")
        }
        (":", _) if purpose.contains("property") => {
            Fault::new("a key in a map needs `:` before its value")
                .with_help("write it like `#{ piece: \"K\" }`")
        }
        (";", _) => {
            return Fault::new("a `;` is missing")
                .with_help("end each statement with `;`")
                .at(after_previous_code(&place));
        }
        (",", _) if next == Some('=') => Fault::new("`=` sets a variable, and cannot stand here")
            .with_help("to compare, write `==`"),
        (",", _) if next == Some(';') => Fault::new("a closing bracket is missing before this `;`"),
        _ => {
            let purpose = purpose
                .replace("object map literal", "map")
                .replace(" literal", "")
                .replace("terminate", "close")
                .replace('\'', "`");
            return Fault::new(format!("a `{token}` is missing {purpose}"))
                .at(after_previous_code(&place));
        }
    };
    fault.at(place)
}

/// Rhai notices that something is missing only at the next token, which may be lines away.
fn after_previous_code(place: &Place) -> Place {
    let before: String = line_of(place).chars().take(place.column.saturating_sub(1)).collect();
    let mut lines: Vec<&str> = place.source.text.lines().take(place.line - 1).collect();
    lines.push(&before);
    let code = lines.iter().map(|line| line.split("//").next().unwrap_or(line).trim_end());
    let last = code.enumerate().rfind(|(_, code)| !code.is_empty());
    last.map_or_else(
        || place.clone(),
        |(index, code)| Place {
            line: index + 1,
            column: code.chars().count() + 1,
            ..place.clone()
        },
    )
}

pub fn unknown_variable(language: &Language, name: &str, place: Option<&Place>) -> Fault {
    let from_here: String = place.map_or_else(String::new, |place| {
        line_of(place).chars().skip(place.column.saturating_sub(1)).collect()
    });
    let after = from_here.strip_prefix(name).unwrap_or_default().trim_start_matches([' ', ')']);
    if after.starts_with("=>") || after.starts_with("->") {
        return Fault::new("a closure is not written with an arrow")
            .with_help(format!("write `|{name}| ...`"));
    }
    if after.starts_with(':') && !after.starts_with("::") {
        return map_without_hash();
    }
    let fault = Fault::new(format!("there is no variable `{name}`"));
    let text = place.map_or("", |place| &place.source.text);
    let code = text.lines().map(|line| line.split("//").next().unwrap_or(line));
    let outside_strings = code.flat_map(|line| line.split('"').step_by(2));
    let words: Vec<&str> = outside_strings
        .flat_map(|code| code.split(|c: char| !c.is_alphanumeric() && c != '_'))
        .filter(|word| !word.is_empty())
        .collect();
    let is_declared =
        words.windows(2).any(|pair| matches!(pair[0], "let" | "const") && pair[1] == name);
    let others: Vec<&str> =
        words.iter().copied().filter(|word| *word != name).chain(["game"]).collect();
    let is_function = super::calls::is_free_function(language, name);
    let follows_if = place.is_some_and(|place| line_of(place).contains(&format!("if {name}")));
    let help = match name {
        _ if is_declared => "a variable is known only below its `let`, within the same braces, and not inside a `fn`: pass it as an argument".into(),
        "pos" => "a position exists only in play: take it as a closure's parameter, `|pos| ...`".into(),
        "function" | "def" | "func" => "a function starts with `fn`".into(),
        "not" => "write `!`".into(),
        "elif" | "elseif" => "write `else if`".into(),
        "True" | "False" => format!("write `{}`", name.to_lowercase()),
        _ if is_function && follows_if => format!(
            "give `{name}()` to a rule as its condition, as in `game.on(\"after\", \"a name\", {name}(), EDIT)`; \
             in a closure, write `if pos.holds({name}())`"
        ),
        _ if is_function => format!("it is a function: write `{name}()`"),
        _ => match nearest(name, &others).filter(|_| name.len() > 2) {
            Some(near) => format!("did you mean `{near}`?"),
            None => format!("declare it with `let`; if it is text, write `\"{name}\"`"),
        },
    };
    fault.with_help(help)
}
