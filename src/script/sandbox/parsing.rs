//! Parses a script within the limits.
//!
//! Rhai's own limit on depth counts levels of its parser, of which one bracket takes from two to
//! eight, and it does not see a long chain of operators inside another. So the tokens are counted here.

use std::cell::RefCell;
use std::mem;

use rhai::{AST, Engine, LexError, ParseError, Position, Scope, Token};

use super::{charge, limits};
use crate::kernel::{Fault, Result};

/// The limit for Rhai's parser, which leaves room for all that the stated limits allow.
pub(super) const LEVELS: usize = 8 * limits::NESTING + limits::OPERATORS;

thread_local! {
    static PARSING: RefCell<Option<Parsing>> = const { RefCell::new(None) };
}

#[derive(Default)]
struct Parsing {
    /// What is being read between the innermost open brackets.
    inner: Expression,
    /// The expressions in which the open brackets stand.
    outer: Vec<Expression>,
    after_brace: bool,
    /// The limit that was passed. The parser's own error after that says nothing of use.
    refusal: Option<(Fault, Position)>,
}

/// Counts operators. Of several expressions between one pair of brackets, the longest counts.
#[derive(Default)]
struct Expression {
    own: usize,
    in_brackets: usize,
    longest_before: usize,
}

impl Expression {
    fn operators(&self) -> usize {
        self.longest_before.max(self.own + self.in_brackets)
    }

    fn start_next(&mut self) {
        *self = Self { longest_before: self.operators(), ..Self::default() };
    }
}

impl Parsing {
    fn count(&mut self, token: &Token) -> Result<()> {
        use Token as T;
        // Parsing costs steps too, as it slows down with each variable that it has met.
        charge(1)?;
        let after_brace = mem::replace(&mut self.after_brace, *token == T::RightBrace);
        match token {
            T::LeftParen | T::LeftBracket | T::QuestionBracket | T::LeftBrace | T::MapStart => {
                self.outer.push(mem::take(&mut self.inner));
            }
            T::RightParen | T::RightBracket | T::RightBrace => {
                let closed = mem::replace(&mut self.inner, self.outer.pop().unwrap_or_default());
                self.inner.in_brackets = self.inner.in_brackets.max(closed.operators());
            }
            T::Comma | T::SemiColon => self.inner.start_next(),
            T::If | T::Switch | T::For | T::While | T::Fn if after_brace => self.inner.start_next(),
            _ if token.precedence().is_some() => self.inner.own += 1,
            _ => {}
        }
        let cause = if self.outer.len() > limits::NESTING {
            format!("brackets are nested more than {} deep here", limits::NESTING)
        } else if self.inner.operators() > limits::OPERATORS {
            format!("this expression has more than {} operators", limits::OPERATORS)
        } else {
            return Ok(());
        };
        Err(Fault::new(cause).with_help("give its parts names with `let`"))
    }
}

/// Why a script could not be parsed.
pub enum Unparsed {
    Limit(Fault, Position),
    Syntax(ParseError),
}

/// Parses `text`, which may use the variables of `scope`.
pub fn compile(engine: &Engine, scope: &Scope, text: &str) -> Result<AST, Unparsed> {
    PARSING.set(Some(Parsing::default()));
    let parsed = engine.compile_with_scope(scope, text);
    match PARSING.take().and_then(|parsing| parsing.refusal) {
        Some((fault, position)) => Err(Unparsed::Limit(fault, position)),
        None => parsed.map_err(Unparsed::Syntax),
    }
}

/// Lets a token through to the parser, or stops the parser with an error in its place.
pub(super) fn admit(token: Token, position: Position) -> Token {
    PARSING.with_borrow_mut(|parsing| {
        let Some(parsing) = parsing else { return token };
        if parsing.refusal.is_none() {
            parsing.refusal = parsing.count(&token).err().map(|fault| (fault, position));
        }
        match parsing.refusal {
            None => token,
            Some(_) => Token::LexError(LexError::Runtime(String::new()).into()),
        }
    })
}
