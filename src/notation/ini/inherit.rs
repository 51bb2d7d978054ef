//! Writes a game as its difference from a parent, by following what each statement does to the parent's rules.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::config::Config;
use super::sections::Section;
use super::statement::{Script, Statement, Undo, in_group};
use super::{Ini, translate};

/// A script that can be extended.
#[derive(Clone, Default)]
pub struct Parent {
    /// What `game.extend` calls it. The empty board has no name.
    name: Option<String>,
    /// In the order in which its rules stand.
    parts: Vec<Part>,
    /// The value of its option `quiet_moves`, if it has one.
    quiet_moves: Option<i32>,
}

/// Rules of a parent that stand for some statements, and are kept or removed as one.
#[derive(Clone)]
struct Part {
    statements: Vec<Statement>,
    /// The rules are only right while these hold too.
    needs: Vec<Statement>,
    undo: Undo,
}

/// A line of a child, with its paragraph.
type Line = (usize, String);

static CHESS: LazyLock<Option<Parent>> = LazyLock::new(|| {
    let (section, mut config) = (&Ini::built_in().sections[0], Config::default());
    config.apply(section, true).ok()?;
    Parent::built_in(section, &config, &[])
});

impl From<&Statement> for Part {
    fn from(statement: &Statement) -> Self {
        Self {
            statements: vec![statement.clone()],
            needs: Vec::new(),
            undo: statement.undo.clone(),
        }
    }
}

impl Part {
    fn has(&self, wanted: &Statement) -> bool {
        self.statements.iter().any(|it| it.says_the_same(wanted))
    }

    fn is_wanted(&self, script: &Script) -> bool {
        let is_wanted =
            |it: &Statement| script.statements.iter().any(|wanted| wanted.says_the_same(it));
        !self.statements.is_empty() && self.statements.iter().chain(&self.needs).all(is_wanted)
    }

    /// Whether declaring this statement is all that it takes to be rid of the part.
    fn yields_to(&self, new: &Statement) -> bool {
        match (&self.statements[..], &self.undo, &new.undo) {
            (_, Undo::Piece(old, _), Undo::Piece(new, _)) => old == new,
            ([old], undo, _) => old.name == new.name && old.is_replaceable && *undo == new.undo,
            _ => false,
        }
    }
}

impl Parent {
    /// The script that the importer writes for a game.
    pub fn written(name: String, config: &Config, ancestors: &[Self]) -> Option<Self> {
        let (_, _, child) = extend(&translate::script(config).ok()?, ancestors);
        Some(Self { name: Some(name), ..child })
    }

    /// The script of a game in the table, whose opening comment explains its keys.
    pub fn built_in(section: &Section, config: &Config, ancestors: &[Self]) -> Option<Self> {
        let name = section.values("@script").next().unwrap_or(&section.name);
        if name == "-" {
            return None;
        } else if !config.script.is_released {
            return Self::written(name.into(), config, ancestors);
        }
        let statements = translate::script(config).ok()?.statements;
        let mut parts: Vec<Part> = statements.iter().map(Part::from).collect();
        for text in section.values("@rules") {
            let mut lists = text
                .split('/')
                .map(|list| list.split(',').map(str::trim).filter(|it| !it.is_empty()));
            let [rules, named, needs]: [Vec<&str>; 3] =
                std::array::from_fn(|_| lists.next().into_iter().flatten().collect());
            let among = |groups: &[&str]| {
                let found = statements
                    .iter()
                    .filter(|it| groups.iter().any(|group| in_group(&it.name, group)));
                found.cloned().collect::<Vec<_>>()
            };
            let undo = if rules == ["-"] {
                Undo::Impossible
            } else {
                Undo::Rules(rules.into_iter().map(Into::into).collect())
            };
            let mut part = Part { statements: among(&named), needs: among(&needs), undo };
            let is_covered = |other: &Part| other.statements.iter().any(|it| part.has(it));
            let place = parts.iter().position(is_covered).unwrap_or(parts.len());
            parts.retain(|other| !is_covered(other));
            if needs == ["-"] {
                part.statements.clear();
            }
            parts.insert(place, part);
        }
        let quiet_moves = section.values("@quiet").next()?.parse().ok();
        Some(Self { name: Some(name.into()), parts, quiet_moves })
    }

    /// The lines that turn this parent into the game, unless it has a rule that cannot be taken back.
    fn adapt(&mut self, script: &Script) -> Option<Vec<Line>> {
        let mut lines = Vec::new();
        let is_replaced = |part: &Part| script.statements.iter().any(|new| part.yields_to(new));
        // Two pieces cannot share a name even for a moment.
        let holds_a_name = |part: &Part| {
            let mut pieces = script.statements.iter().map(|new| (&part.undo, &new.undo));
            pieces.any(|pair| matches!(pair, (Undo::Piece(a, old), Undo::Piece(b, new)) if a != b && old == new))
        };
        let is_stale =
            |part: &Part| !part.is_wanted(script) && (!is_replaced(part) || holds_a_name(part));
        while let Some(index) = self.parts.iter().position(is_stale) {
            self.remove(index, 0, &mut lines)?;
        }
        let mut last_ending: Option<&Statement> = None;
        for wanted in &script.statements {
            let place = |it: &Statement| {
                self.parts.iter().position(|part| part.has(it) || part.yields_to(it))
            };
            let before = last_ending.filter(|it| it.rank == wanted.rank).and_then(place);
            if let Some(index) = place(wanted).filter(|&index| before > Some(index)) {
                self.remove(index, wanted.paragraph, &mut lines)?;
            }
            if !self.parts.iter().any(|part| part.has(wanted) && part.is_wanted(script)) {
                lines.push((wanted.paragraph, wanted.text.clone()));
                wanted.brings.iter().chain([wanted]).for_each(|it| self.declare(it));
            }
            last_ending = Some(wanted).filter(|it| it.rank.is_some()).or(last_ending);
        }
        lines.retain(|(_, text)| !text.is_empty());
        Some(lines)
    }

    fn declare(&mut self, statement: &Statement) {
        match self.parts.iter_mut().find(|part| part.yields_to(statement)) {
            Some(old) => *old = statement.into(),
            None => self.parts.push(statement.into()),
        }
    }

    /// Removing a group also takes away the parts that lie within it.
    fn remove(&mut self, index: usize, paragraph: usize, lines: &mut Vec<Line>) -> Option<()> {
        match self.parts.remove(index).undo {
            Undo::Impossible => return None,
            Undo::Piece(letter, _) => {
                lines.push((paragraph, format!("game.remove_piece({letter:?});")))
            }
            Undo::Rules(groups) => {
                lines.extend(
                    groups.iter().map(|group| (paragraph, format!("game.remove({group:?});"))),
                );
                let is_gone = |rule: &String| groups.iter().any(|group| in_group(rule, group));
                self.parts.retain(|part| !matches!(&part.undo, Undo::Rules(rules) if !rules.is_empty() && rules.iter().all(is_gone)));
            }
        }
        Some(())
    }
}

/// The first line, the other lines and the resulting rules of a game that extends the nearest parent that it can.
fn extend(script: &Script, ancestors: &[Parent]) -> (Option<String>, Vec<Line>, Parent) {
    let chess = CHESS.iter().filter(|_| script.has_pawns);
    let mut parents = ancestors.iter().rev().chain(chess).cloned().chain([Parent::default()]);
    let adapted = parents.find_map(|mut parent| Some((parent.adapt(script)?, parent)));
    let (mut lines, mut child) = adapted.expect("the empty board has no rule to take back");

    let limit = script.quiet_moves;
    let automatic = if script.size.files * script.size.ranks <= 64 { 50 } else { 100 };
    let mut presets = String::new();
    match child.quiet_moves {
        Some(old) if old == limit || old < 0 && automatic == limit => {}
        Some(_) => {
            (presets, child.quiet_moves) = (format!(", #{{ quiet_moves: {limit} }}"), Some(limit))
        }
        None if limit == 0 => {}
        None => {
            for (_, text) in
                lines.iter_mut().filter(|(_, text)| text.starts_with("draws::progress"))
            {
                *text = format!("draws::quiet_moves(game, {limit}, {});", script.progress);
            }
            child.quiet_moves = Some(limit);
        }
    }
    (child.name.as_ref().map(|name| format!("game.extend({name:?}{presets});")), lines, child)
}

/// The body of a game's script, and the name of its parent if it adds nothing to that.
pub fn write(script: &Script, ancestors: &[Parent]) -> (String, Option<String>) {
    const SHORT_SCRIPT: usize = 7;
    let (first, lines, child) = extend(script, ancestors);
    let same_as = child
        .name
        .filter(|_| lines.is_empty() && first.as_ref().is_some_and(|it| !it.contains('#')));
    let mut body = String::new();
    for paragraph in lines.chunk_by(|a, b| a.0 == b.0) {
        paragraph.iter().for_each(|(_, text)| body += &format!("{text}\n"));
        if lines.len() > SHORT_SCRIPT && !body.ends_with("\n\n") {
            body.push('\n');
        }
    }
    let no_check =
        ["royalty", "check", "checkmate"].map(|rule| format!("game.remove({rule:?});\n"));
    body = body.replace(&no_check.concat(), "orthodox::no_check(game);\n");
    let names = name_regions(&mut body, &script.regions);
    let words = body.split(|sign: char| !sign.is_ascii_lowercase() && sign != ':');
    let libraries: BTreeSet<&str> =
        words.filter_map(|word| Some(word.split_once("::")?.0)).collect();
    let imports: String =
        libraries.iter().map(|name| format!("import \"lib/{name}\" as {name};\n")).collect();
    let first = first.map_or(String::new(), |first| first + "\n");
    let gap = if imports.is_empty() { "" } else { "\n" };
    (format!("{}\n", format!("{imports}{gap}{first}{names}{body}").trim_end()), same_as)
}

/// Puts a variable in the place of each long region, and gives the lines that declare them.
fn name_regions(body: &mut String, regions: &[(String, String)]) -> String {
    const MOST_IN_PLACE: usize = 50;
    let (mut longest_first, mut lines, mut names) = (regions.to_vec(), String::new(), Vec::new());
    longest_first.sort_by_key(|(_, text)| std::cmp::Reverse(text.len()));
    for (name, text) in longest_first {
        if text.len() * 2 > MOST_IN_PLACE
            && body.matches(&text).count() * text.len() > MOST_IN_PLACE
            && !names.contains(&name)
        {
            *body =
                body.replace(&format!("& ({text})"), &format!("& {name}")).replace(&text, &name);
            lines += &format!("let {name} = {};\n", text.replace(" | when(", "\n    | when("));
            names.push(name);
        }
    }
    lines
}
