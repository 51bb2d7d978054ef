//! Markdown as plain blocks, for help and for the rules text of a script.
//!
//! No markup is left in a block's text but the backticks around code. HTML stays the text that it
//! is, and so does the address of a link to the web.

use std::mem::take;

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};
use serde::Serialize;

use super::fault::printable;
use super::text::{bold, table, wrapped};

#[derive(Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Block {
    Heading {
        text: String,
    },
    Paragraph {
        text: String,
    },
    /// An item of a list, with its number if the list has numbers.
    Item {
        number: Option<u64>,
        text: String,
    },
    /// Lines that are to be shown as they are, in a font of fixed width.
    Diagram {
        text: String,
    },
    /// A row below a table's head: its first cell, and the others.
    Row {
        name: String,
        text: String,
    },
}

pub fn blocks(markdown: &str, options: Options) -> Vec<Block> {
    let (mut blocks, mut text, mut cells) = (Vec::new(), String::new(), Vec::new());
    // The next number of each open list, and the number of an item whose text is still to come.
    let (mut lists, mut item) = (Vec::new(), None);
    let mut address = String::new();
    for event in Parser::new_ext(markdown, options) {
        let is_break = matches!(
            event,
            Event::Start(Tag::List(_) | Tag::CodeBlock(_) | Tag::Heading { .. } | Tag::HtmlBlock)
                | Event::End(TagEnd::Paragraph | TagEnd::Item | TagEnd::HtmlBlock)
        );
        if is_break && !text.is_empty() {
            let text = take(&mut text).trim().replace('\n', " ");
            blocks.push(match item.take() {
                Some(number) => Block::Item { number, text },
                None => Block::Paragraph { text },
            });
        }
        match event {
            Event::Text(part) | Event::Html(part) | Event::InlineHtml(part) => text += &part,
            Event::Code(code) => text += &format!("`{code}`"),
            Event::SoftBreak | Event::HardBreak => text.push(' '),
            Event::Start(Tag::Link { dest_url, .. }) => address = dest_url.into_string(),
            Event::End(TagEnd::Link) if address.contains("://") && !text.ends_with(&address) => {
                text += &format!(" ({address})")
            }
            Event::Start(Tag::List(first)) => lists.push(first),
            Event::End(TagEnd::List(_)) => drop(lists.pop()),
            Event::Start(Tag::Item) => {
                item = lists.last().copied();
                lists.last_mut().into_iter().flatten().for_each(|number| *number += 1);
            }
            Event::End(TagEnd::Item) => item = None,
            Event::End(TagEnd::Heading(_)) => blocks.push(Block::Heading { text: take(&mut text) }),
            Event::End(TagEnd::CodeBlock) => {
                blocks.push(Block::Diagram { text: take(&mut text).trim_end().into() })
            }
            Event::End(TagEnd::TableCell) => cells.push(take(&mut text)),
            Event::End(TagEnd::TableHead) => cells.clear(),
            Event::End(TagEnd::TableRow) => {
                blocks.push(Block::Row { name: cells.remove(0), text: take(&mut cells).join(" ") })
            }
            _ => {}
        }
    }
    blocks
}

/// Help for a terminal. Styled, to be printed through `anstream`.
pub fn rendered(markdown: &str, columns: usize) -> String {
    shown(&blocks(markdown, Options::ENABLE_TABLES), columns)
}

/// Blocks for a terminal, with an empty line between two that are not of one list or table.
pub fn shown(blocks: &[Block], columns: usize) -> String {
    let is_run = |one: &Block, next: &Block| {
        matches!(
            (one, next),
            (Block::Item { .. }, Block::Item { .. }) | (Block::Row { .. }, Block::Row { .. })
        )
    };
    let prose =
        |bullet: &str, text: &str| wrapped(bullet, text.split_whitespace(), bullet.len(), columns);
    let show = |run: &[Block]| {
        let (mut lines, mut rows) = (Vec::new(), Vec::new());
        for block in run {
            match block {
                Block::Heading { text } => lines.push(bold(&prose("", &text.replace('`', "")))),
                Block::Paragraph { text } => lines.push(prose("", text)),
                // A signature needs no bullet.
                Block::Item { number: None, text }
                    if let ["", code, ""] = text.split('`').collect::<Vec<_>>()[..] =>
                {
                    lines.push(prose("  ", code))
                }
                Block::Item { number: None, text } => lines.push(prose("- ", text)),
                Block::Item { number: Some(number), text } => {
                    lines.push(prose(&format!("{number}. "), text))
                }
                Block::Diagram { text } => lines.push(textwrap::indent(&printable(text), "    ")),
                Block::Row { name, text } => rows.push((name.replace('`', ""), text)),
            }
        }
        if rows.is_empty() { lines.join("\n") } else { table(&rows, columns) }
    };
    blocks.chunk_by(is_run).map(show).collect::<Vec<_>>().join("\n\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plain(markdown: &str) -> String {
        anstream::adapter::strip_str(&rendered(markdown, 80)).to_string()
    }

    #[test]
    fn no_markup_is_left_but_the_quotes_around_code() {
        let markdown = "### `Game.win`\n\nSee **the** [manual](a.md) on\n`win`:\n- one `way`\n  3. and\n\n\
                        | Part | Is |\n|---|---|\n| `W` | a \\| step |\n\n```rust\nlet a;\n\nlet b;\n```\n";
        let expected = "Game.win\n\nSee the manual on `win`:\n\n- one `way` 3. and\n\n  W  a | step\n\n    let a;\n\n    let b;";
        assert_eq!(plain(markdown), expected);
    }

    #[test]
    fn html_and_addresses_stay_text() {
        let markdown =
            "<script>\nalert(1)\n</script>\n\nIf a <b> c, see [this](https://example.org).";
        let expected = "<script> alert(1) </script>\n\nIf a <b> c, see this (https://example.org).";
        assert_eq!(plain(markdown), expected);
    }
}
