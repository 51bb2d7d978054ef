//! The rules text in a script's header, which is Markdown with boards drawn in it.

use pulldown_cmark::Options;

use crate::view::markdown::{self, Block};

const FENCE: &str = "```";

/// Several lines with no word in them are a diagram even without a fence, as Markdown would take a
/// row such as `* . *` for a list.
pub fn blocks(text: &str) -> Vec<Block> {
    let (lines, mut is_fenced) = (text.lines().collect::<Vec<_>>(), false);
    let runs = lines.chunk_by(|one, next| is_wordless(one) && is_wordless(next)).map(|run| {
        is_fenced ^= run[0].trim_start().starts_with(FENCE);
        match run.join("\n") {
            rows if run.len() > 1 && !is_fenced => format!("{FENCE}\n{rows}\n{FENCE}"),
            lines => lines,
        }
    });
    markdown::blocks(&runs.collect::<Vec<_>>().join("\n"), Options::empty())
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
            blocks("One\non e4.\n- Alpha\n  beta\n\n3. Three\n4. Four\n\n\nIt was\n1962. So.");
        let items = [item(None, "Alpha beta"), item(Some(3), "Three"), item(Some(4), "Four")];
        assert_eq!(found[0], paragraph("One on e4."));
        assert_eq!(found[1..4], items);
        assert_eq!(found[4..], [paragraph("It was 1962. So.")]);
    }

    #[test]
    fn a_diagram_keeps_its_lines_however_it_is_set_off() {
        for rows in ["* . *\n. N .   the knight\n- - -", "rnbqkbnr\npppppppp"] {
            let expected = [paragraph("Like this:"), diagram(rows), paragraph("And so on.")];
            assert_eq!(blocks(&format!("Like this:\n{rows}\nAnd so on.")), expected);
        }
        assert_eq!(blocks("So:\n\n    north\n      south")[1], diagram("north\n  south"));
        assert_eq!(blocks("```\nking\n\n- rook\n```"), [diagram("king\n\n- rook")]);
    }
}
