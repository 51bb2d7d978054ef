//! Splits a script into tokens.

use rhai::{Engine, Position, Token};

/// The tokens of a script that has been parsed without error, less its comments.
pub fn tokens(engine: &Engine, text: &str) -> Vec<(Token, Position)> {
    let inputs = [text];
    let (lexer, control) = engine.lex(&inputs);
    let mut tokens = Vec::new();
    // For each open brace, whether it is that of a `${` in backticks, after which text goes on.
    let (mut braces, mut interpolates) = (Vec::new(), false);
    for (token, position) in lexer {
        match token {
            Token::EOF => break,
            Token::Comment(_) => continue,
            Token::LeftBrace | Token::MapStart => braces.push(interpolates),
            Token::RightBrace => control.borrow_mut().is_within_text = braces.pop() == Some(true),
            _ => {}
        }
        interpolates = matches!(token, Token::InterpolatedString(_));
        tokens.push((token, position));
    }
    tokens
}
