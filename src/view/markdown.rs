//! The little Markdown that help is written in, as text for a terminal.

use super::fault::printable;
use super::text::{bold, table, wrapped};

/// Headings, paragraphs, lists, tables of two columns, fenced code and links.
pub fn rendered(markdown: &str, columns: usize) -> String {
    let mut blocks = Vec::new();
    for (index, part) in markdown.split("```").enumerate() {
        if index % 2 == 1 {
            // The first line names the language.
            let lines = part.lines().skip(1).map(|line| format!("    {}", printable(line)));
            blocks.push(lines.collect::<Vec<_>>().join("\n"));
        } else {
            let parts = part.split("\n\n").map(str::trim).filter(|block| !block.is_empty());
            blocks.extend(parts.map(|block| prose(&unlinked(block), columns)));
        }
    }
    blocks.join("\n\n")
}

fn prose(block: &str, columns: usize) -> String {
    if let Some(heading) = block.strip_prefix('#') {
        return bold(&heading.trim_start_matches(['#', ' ']).replace('`', ""));
    }
    let block = block.replace("**", "");
    if block.starts_with('|') {
        let rows = block.lines().skip(2).filter_map(|row| row.trim_matches('|').split_once(" | "));
        let rows: Vec<_> = rows.map(|(name, text)| (name.trim().replace('`', ""), text)).collect();
        return table(&rows, columns);
    }
    let block = format!("\n{block}");
    let mut parts = block.split("\n- ");
    let lead = parts.next().map(|lead| wrapped("", lead.split_whitespace(), 0, columns));
    let items = parts.map(|item| {
        let code = item.strip_prefix('`').and_then(|it| it.strip_suffix('`'));
        match code.filter(|code| !code.contains('`')) {
            Some(code) => wrapped("  ", code.split_whitespace(), 6, columns),
            None => wrapped("  - ", item.split_whitespace(), 4, columns),
        }
    });
    lead.into_iter().filter(|lead| !lead.is_empty()).chain(items).collect::<Vec<_>>().join("\n")
}

/// The text with each link reduced to its label.
fn unlinked(text: &str) -> String {
    let (mut plain, mut rest) = (String::new(), text);
    while let Some((before, after)) = rest.split_once("](")
        && let (Some((lead, label)), Some((_, tail))) =
            (before.rsplit_once('['), after.split_once(')'))
    {
        plain.extend([lead, label]);
        rest = tail;
    }
    plain + rest
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_markup_is_left_but_the_quotes_around_code() {
        let markdown = "### `Game.win`\n\n- `game.win(name)`\n\nSee **the** [manual](a.md) on\n`win`:\n\
                        - one `way`\n\n| Part | Is |\n|---|---|\n| `W` | a step |\n\n```rust\nlet a;\n\nlet b;\n```\n";
        let text = anstream::adapter::strip_str(&rendered(markdown, 80)).to_string();
        let expected = "Game.win\n\n  game.win(name)\n\nSee the manual on `win`:\n  - one `way`\n\n  W  a step\n\n    \
                        let a;\n    \n    let b;";
        assert_eq!(text, expected);
    }
}
