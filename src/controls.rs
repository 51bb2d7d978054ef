//! The characters that a script or a record must not get past us raw.

/// Whether a character could steer a terminal, as ESC does, or reorder the text around it, as the
/// right-to-left override does. Line end and tab do neither.
pub fn is_control(c: char) -> bool {
    let is_bidi = matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    is_bidi || c.is_control() && !matches!(c, '\n' | '\t')
}

/// JSON with each control character written as an escape, which leaves its meaning as it is.
pub fn printable_json(json: &str) -> String {
    let escape = |c| if is_control(c) { format!("\\u{:04x}", u32::from(c)) } else { c.into() };
    if json.contains(is_control) { json.chars().map(escape).collect() } else { json.into() }
}
