//! The paragraphs, lists and diagrams of a script's header.

use serde::Serialize;

#[derive(Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
pub enum Block {
    Paragraph {
        text: String,
    },
    /// An item of a list, with the author's own number if it has one.
    Item {
        number: Option<u32>,
        text: String,
    },
    /// Lines that are to be shown as they are, in a font of fixed width.
    Diagram {
        text: String,
    },
}

const FENCE: &str = "```";

/// A blank line ends a paragraph, and `- `, `* `, `1. ` or `1) ` begins an item. A diagram is
/// indented, or stands between fences of backticks, or is several lines with no word in them.
pub fn blocks(text: &str) -> Vec<Block> {
    let lines: Vec<&str> = text.lines().map(str::trim_end).collect();
    let (mut blocks, mut is_open, mut is_fenced) = (Vec::new(), false, false);
    for (index, &line) in lines.iter().enumerate() {
        let is_fence = line.trim_start().starts_with(FENCE);
        is_fenced ^= is_fence;
        if is_fence || line.is_empty() && !is_fenced {
            is_open = false;
            continue;
        }
        let neighbours = [index.wrapping_sub(1), index + 1].map(|it| lines.get(it).copied());
        let is_drawn =
            is_fenced || is_wordless(line) && neighbours.into_iter().flatten().any(is_wordless);
        let (item, is_indented) = (item(line).filter(|_| !is_drawn), line.starts_with("  "));
        match (blocks.last_mut().filter(|_| is_open), item) {
            (_, Some(item)) => blocks.push(item),
            (Some(Block::Diagram { text }), _) if is_drawn || is_indented => {
                *text += &format!("\n{line}")
            }
            (Some(Block::Paragraph { text } | Block::Item { text, .. }), _)
                if !(is_drawn || is_indented && text.ends_with(':')) =>
            {
                *text += &format!(" {}", line.trim_start());
            }
            _ if is_drawn || is_indented => blocks.push(Block::Diagram { text: line.into() }),
            _ => blocks.push(Block::Paragraph { text: line.trim_start().into() }),
        }
        is_open = true;
    }
    blocks
}

fn item(line: &str) -> Option<Block> {
    let (marker, text) = line.trim_start().split_once(' ')?;
    let number = match marker {
        "-" | "*" => None,
        _ => {
            Some(marker.strip_suffix(['.', ')']).filter(|digits| digits.len() <= 2)?.parse().ok()?)
        }
    };
    Some(Block::Item { number, text: text.trim_start().into() })
}

/// Whether a line looks like a row of a board. A remark may follow it after a wide gap.
fn is_wordless(line: &str) -> bool {
    let is_word = |run: &str| {
        run.chars().count() > 1 && run.contains(|c: char| "aeiou".contains(c) || !c.is_ascii())
    };
    let row = line.trim_start().split("   ").next().unwrap_or_default();
    !row.is_empty()
        && !row.starts_with(FENCE)
        && !row.split(|c: char| !c.is_alphabetic()).any(is_word)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn paragraph(text: &str) -> Block {
        Block::Paragraph { text: text.into() }
    }

    fn diagram(text: &str) -> Block {
        Block::Diagram { text: text.into() }
    }

    #[test]
    fn lines_join_into_paragraphs_and_items() {
        let item = |number, text: &str| Block::Item { number, text: text.into() };
        let found =
            blocks("One\non e4.\n- Alpha\n  beta\n3. Three\n  4) Four\n\n\nIt was\n1962. So.");
        let items = [item(None, "Alpha beta"), item(Some(3), "Three"), item(Some(4), "Four")];
        assert_eq!(found[0], paragraph("One on e4."));
        assert_eq!(found[1..4], items);
        assert_eq!(found[4..], [paragraph("It was 1962. So.")]);
    }

    #[test]
    fn a_diagram_keeps_its_lines_however_it_is_set_off() {
        for rows in ["* . *\n. N .   the knight\n- - -", "  north\n    south", "rnbqkbnr\npppppppp"]
        {
            let expected = [paragraph("Like this:"), diagram(rows), paragraph("And so on.")];
            assert_eq!(blocks(&format!("Like this:\n{rows}\nAnd so on.")), expected);
        }
        assert_eq!(blocks("```\nking\n\n- rook\n```"), [diagram("king\n\n- rook")]);
    }
}
