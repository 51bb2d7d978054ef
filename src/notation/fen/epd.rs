//! EPD: a FEN's first four fields, and then operations such as `bm Nf3; id "WAC.001";`.

use super::state;

/// The FEN in a line that has operations. Of those, only the two counters belong to the position.
pub(super) fn as_fen(line: &str) -> Option<String> {
    let (head, _) = line.split_once(';').unwrap_or((line, ""));
    let words: Vec<&str> = head.split_whitespace().collect();
    let end = (4..words.len()).find(|&index| is_opcode(words[index]));
    let has_operations = match end {
        // Without its semicolon, any other word is more likely a mistake.
        Some(end) => line.contains(';') || ["bm", "am", "dm", "id"].contains(&words[end]),
        None => line.contains(';'),
    };
    let mut fields = words[..end.unwrap_or(words.len())].to_vec();
    if !has_operations || fields.iter().any(|field| state::is_field(field)) {
        return None;
    }
    let operand = |opcode| {
        let words = line.split([' ', '\t', ';']).filter(|word| !word.is_empty());
        words.skip_while(|&word| word != opcode).nth(1)
    };
    if fields.len() == 4 {
        fields.extend([operand("hmvc").unwrap_or("0"), operand("fmvn").unwrap_or("1")]);
    }
    Some(fields.join(" "))
}

fn is_opcode(word: &str) -> bool {
    word.starts_with(|c: char| c.is_ascii_alphabetic())
        && word.chars().all(|c| c.is_ascii_alphanumeric() || c == '_')
}
