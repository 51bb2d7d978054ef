//! Lists and tables.

use textwrap::Options;
use textwrap::WordSplitter::NoHyphenation;
use unicode_width::UnicodeWidthStr;

use super::{bold, inline};
use crate::script::About;
use crate::script::catalog::{self, Kind};

/// Words after a heading, in lines of at most `columns` that go on under a margin of `indent`.
pub fn wrapped(
    heading: &str,
    words: impl IntoIterator<Item = impl AsRef<str>>,
    indent: usize,
    columns: usize,
) -> String {
    let words: Vec<String> = words.into_iter().map(|word| inline(word.as_ref()).into()).collect();
    if words.iter().all(|word| word.trim().is_empty()) {
        return heading.into();
    }
    let margin = " ".repeat(indent);
    let options = Options::new(columns).initial_indent(heading).subsequent_indent(&margin);
    // Ids and options are there to be copied, so no word is split.
    textwrap::fill(&words.join(" "), options.break_words(false).word_splitter(NoHyphenation))
}

/// Names in a column, each with its text beside it.
pub fn table(rows: &[(impl AsRef<str>, impl AsRef<str>)], columns: usize) -> String {
    let widest = rows.iter().map(|(name, _)| name.as_ref().width()).max().unwrap_or(0);
    let indent = widest.min(columns / 2) + 4;
    let row = |(name, text): &(_, _)| {
        let (name, text): (&str, &str) = (AsRef::as_ref(name), AsRef::as_ref(text));
        let name = inline(name);
        let heading = format!("  {name}{:1$}  ", "", indent.saturating_sub(name.width() + 4));
        let line = wrapped(&heading, text.split_whitespace(), indent, columns);
        format!("  {}{}", bold(&name), line[2 + name.len()..].trim_end())
    };
    rows.iter().map(row).collect::<Vec<_>>().join("\n")
}

/// The built-in variants and modifiers.
pub fn catalog(columns: usize) -> String {
    catalog_search("", columns)
}

/// Those that [`catalog::search`] finds, with their other names. It is empty if there are none.
pub fn catalog_search(words: &str, columns: usize) -> String {
    let [variants, modifiers] =
        [Kind::Variant, Kind::Modifier].map(|it| catalog::search(it, words));
    let rows = |scripts: &[About], prefix: &str| -> Vec<(String, String)> {
        let row = |about: &About| {
            let also = (!about.aliases.is_empty())
                .then(|| format!(" Also: {}.", about.aliases.join(", ")));
            (
                format!("{prefix}{}", about.name),
                about.summary.clone() + also.as_deref().unwrap_or_default(),
            )
        };
        scripts.iter().map(row).collect()
    };
    let forms = variants.iter().flat_map(|about| about.forms.clone()).collect();
    let families = catalog::by_family(variants).into_iter();
    let others = [
        ("Modifiers, as in chess+atomic".into(), rows(&modifiers, "+")),
        ("Games that are a variant with modifiers or options".into(), forms),
    ];
    let sections = families.map(|(family, variants)| (family, rows(&variants, ""))).chain(others);
    let sections = sections.filter(|(_, rows)| !rows.is_empty());
    let texts = sections.map(|(title, rows)| format!("{title}:\n{}", table(&rows, columns)));
    texts.collect::<Vec<_>>().join("\n\n")
}
