//! Finds a script's outermost statements, so that a program can edit them.

use std::ops::Range;

use rhai::Token;

use super::language;
use crate::script::language::tokens;

/// A statement that is in no block. One with blocks, such as `if a {} else {}`, may count as several.
pub struct Statement {
    /// The lines that it touches, from 0.
    pub lines: Range<usize>,
    tokens: Vec<Token>,
}

/// The statements of a script that has been parsed without error.
pub fn statements(text: &str) -> Vec<Statement> {
    let (mut found, mut depth) = (Vec::<Statement>::new(), 0);
    for (token, position) in tokens(&language().engine, text) {
        let end = position.line().unwrap_or(1);
        let is_first = depth == 0 && found.last().is_none_or(Statement::is_ended);
        match token {
            Token::LeftParen | Token::LeftBracket | Token::LeftBrace | Token::MapStart => {
                depth += 1
            }
            Token::RightParen | Token::RightBracket | Token::RightBrace => depth -= 1,
            _ => {}
        }
        match found.last_mut().filter(|_| !is_first) {
            Some(statement) => {
                statement.lines.end = end;
                statement.tokens.push(token);
            }
            None => found.push(Statement { lines: end - 1..end, tokens: vec![token] }),
        }
    }
    found
}

impl Statement {
    /// Whether another can follow it. A script's last statement needs no `;`.
    pub fn is_ended(&self) -> bool {
        matches!(self.tokens.last(), Some(Token::SemiColon | Token::RightBrace))
    }

    /// Whether it is this one, but for spaces and comments.
    pub fn says(&self, text: &str) -> bool {
        statements(text).first().is_some_and(|other| other.tokens == self.tokens)
    }

    /// The function, if this is a call such as `game.put("Q", "d4");`.
    pub fn function(&self) -> Option<&str> {
        match &self.tokens[..] {
            [
                Token::Identifier(game),
                Token::Period,
                Token::Identifier(name),
                Token::LeftParen,
                ..,
            ] => (game.as_str() == "game").then_some(name.as_str()),
            _ => None,
        }
    }

    /// The arguments of such a call, if each is a string in quotes.
    pub fn literals(&self) -> Option<Vec<&str>> {
        let is_mark =
            |it: &&Token| matches!(it, Token::Comma | Token::RightParen | Token::SemiColon);
        let arguments = self.tokens.iter().skip(4).filter(|token| !is_mark(token));
        arguments
            .map(|token| match token {
                Token::StringConstant(text) => Some(text.as_str()),
                _ => None,
            })
            .collect()
    }
}
