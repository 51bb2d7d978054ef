//! "Add a piece".

use serde::Deserialize;

use super::gait::{Reach, spell};
use super::text::Text;
use super::{Amended, Workbench, check_playable, removal_of_dead_draw, starts};
use crate::game::{PieceType, group_of};
use crate::kernel::{Body, Coord, Fault, Kind, Node, Result, Rule, Rules};
use crate::notation::{betza, fairy};
use crate::script::{Statement, Variant, quote, redeclared};
use crate::view::{moves, proofs};
use crate::web::sheet::figure;

const UNNAMED: &str = "invention";

#[derive(Default, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Design {
    /// Without one, a free name is chosen.
    pub(super) name: String,
    /// Without them, the piece is the catalogue's of that name.
    pub(super) reaches: Option<Vec<Reach>>,
    /// The letter of the piece that it replaces. Then `letter`, `squares` and `promotes` do not count.
    pub(super) replaces: Option<String>,
    /// Without one, a free letter is chosen.
    pub(super) letter: String,
    /// Where it starts, as in `b1 g1`.
    pub(super) squares: String,
    /// Whether it joins the choices of promotion.
    pub(super) promotes: bool,
    /// A `data:` URL.
    pub(super) picture: Option<String>,
}

impl Workbench<'_> {
    pub(super) fn add_piece(&self, design: &Design) -> Result<Amended> {
        let before = self.present()?;
        let rules = &before.rules;
        let (kind, squares) = match &design.replaces {
            Some(letter) => (Kind::parse(letter)?, Vec::new()),
            None => (free_kind(rules, design)?, squares(rules, &design.squares)?),
        };
        let name = free_name(rules, kind, design.name.trim())?;
        let letter = kind.to_string();
        let call = |function: &str, arguments: &[&str]| {
            let all = [letter.as_str()].into_iter().chain(arguments.iter().copied());
            format!("game.{function}({});", all.map(quote).collect::<Vec<_>>().join(", "))
        };
        let (gait, declaration) = match design.reaches.as_deref().map(spell).transpose()? {
            Some(gait) => (betza::parse(&gait)?.gait, call("piece", &[&name, &gait])),
            None => (betza::parse(&fairy::find(&name)?.betza)?.gait, call("piece", &[&name])),
        };
        let gait = gait.on(rules.board())?.unwrap_or(gait);
        let mut lines = vec![declaration];
        lines.extend(design.picture.iter().map(|url| call("picture", &[url])));
        if !squares.is_empty() {
            let names: Vec<_> = squares.iter().map(Coord::to_string).collect();
            lines.push(call("put", &[&names.join(" ")]));
        }
        let lines = lines.join("\n");

        // Lines about other rules go last, as those rules have to be declared first.
        let promotion = promotion(rules).filter(|_| design.replaces.is_none());
        let old_promotion = promotion.and_then(|(rule, _)| redeclared(rule, None));
        let ending = match promotion {
            Some((rule, _)) => redeclared(rule, design.promotes.then_some(kind)),
            None => design.replaces.as_ref().and(removal_of_dead_draw(rules)),
        };
        let ending = ending.unwrap_or_default();
        let is_owned = |statement: &Statement| match statement.function() {
            Some("piece" | "picture") => {
                let literals = statement.literals().filter(|_| design.replaces.is_some());
                literals.is_some_and(|it| it.first() == Some(&letter.as_str()))
            }
            _ => old_promotion.as_ref().is_some_and(|line| statement.says(line)),
        };
        let bare = Text::without(self.text, is_owned);
        let edited = match design.replaces {
            Some(_) => bare.in_place(&lines),
            None => Some(bare.append(&lines)),
        };
        let texts = edited.into_iter().chain([Text::new(self.text).append(&lines)]);
        let texts = texts.map(|text| text.append(&ending).finish());
        let is_as_asked = |piece: &PieceType| match rules.piece(piece.kind) {
            Some(old) if piece.kind != kind => piece.gait.paths == old.gait.paths,
            _ => piece.name == name && piece.gait.paths == gait.paths,
        };
        let (text, after) = self.first_sound(texts, |after| {
            if after.rules.piece(kind).is_none() || !after.rules.pieces().iter().all(is_as_asked) {
                return Err(Fault::new("the game's other rules would overrule this piece"));
            }
            check_start(&before, after, kind, &squares)
        })?;
        let mut diagram = after.rules.piece(kind).map(|it| moves::diagram_in(&after.rules, it));
        if let Some(diagram) = &mut diagram {
            let notes = proofs::against_bare_king(&after.rules, &[kind]);
            diagram.notes.extend(notes.into_iter().map(|(_, note)| note));
        }
        Ok(Amended {
            text,
            lines: format!("{lines}\n{ending}").trim_end().into(),
            figure: diagram.map(|it| figure(&after.rules, &it)),
            promoted: promotion.map(|(_, piece)| piece.name.clone()),
        })
    }
}

/// The promotion with a choice that a new piece could join, and the piece that it promotes.
fn promotion(rules: &Rules) -> Option<(&Rule, &PieceType)> {
    rules.iter().find_map(|(_, rule)| match &rule.body {
        Body::Transform(it) if it.into.len() > 1 && rule.modifier.is_none() => {
            redeclared(rule, None).and(Some((rule, rules.piece(it.pieces.iter().next()?)?)))
        }
        _ => None,
    })
}

/// The kind for a new piece: that of the letter asked for, or else of one from its name.
fn free_kind(rules: &Rules, design: &Design) -> Result<Kind> {
    let holder = |kind: Kind| {
        rules.pieces().iter().find(|it| it.kind == kind || it.other_letters.contains(kind))
    };
    let letter = design.letter.trim().to_uppercase();
    if letter.is_empty() {
        let letters = design.name.chars().map(|it| it.to_ascii_uppercase()).chain('A'..='Z');
        let mut kinds = letters.filter_map(|it| Kind::parse(&it.to_string()).ok());
        return kinds.find(|&kind| holder(kind).is_none()).ok_or_else(|| {
            Fault::new("every letter is taken").with_help("give one with a mark, such as A'")
        });
    }
    let kind = Kind::parse(&letter)?;
    holder(kind).map_or(Ok(kind), |piece| {
        let name = &piece.name;
        Err(Fault::new(format!("{kind} is already the letter of the {name}"))
            .with_help(format!("Give another letter, or choose the {name} under “It replaces”.")))
    })
}

/// A piece's moves are a rule of its name, which must not take the place of another rule.
fn free_name(rules: &Rules, kind: Kind, name: &str) -> Result<String> {
    let is_free = |name: &str| {
        rules.piece(kind).is_some_and(|old| old.name == name)
            || !rules.iter().any(|(_, rule)| rule.answers_to(group_of(name)))
    };
    if name.is_empty() {
        let mut names =
            [UNNAMED.into()].into_iter().chain((2..).map(|it| format!("{UNNAMED} {it}")));
        return Ok(names.find(|name| is_free(name)).unwrap_or_default());
    }
    is_free(name).then(|| name.into()).ok_or_else(|| {
        Fault::new(format!("the game already has a piece or a rule called `{}`", group_of(name)))
    })
}

fn squares(rules: &Rules, names: &str) -> Result<Vec<Coord>> {
    let board = rules.board();
    let read = |name| {
        let at =
            board.parse(name).ok_or_else(|| Fault::new(format!("`{name}` is not a square")))?;
        board.locate(at).map(|_| at)
    };
    names.split([' ', ',']).filter(|name| !name.is_empty()).map(read).collect()
}

/// Fails unless the piece starts on its squares, and leaves the start as playable as it was.
fn check_start(before: &Variant, after: &Variant, kind: Kind, squares: &[Coord]) -> Result<()> {
    let kind_at = |node: &Node, square| node.position().piece(square).map(|piece| piece.kind);
    for (old, new) in starts(before)?.iter().zip(&starts(after)?) {
        let (board, royals) = (new.position().board(), before.rules.royal_kinds());
        let mut pieces = old.position().pieces();
        if let Some((square, _, royal)) =
            pieces.find(|&(at, _, it)| royals.contains(it) && kind_at(new, at) != Some(it))
        {
            let name = before.rules.piece(royal).map_or("royal piece", |piece| &piece.name);
            return Err(Fault::new(format!("the {name} starts on {}", board.coord(square))));
        }
        let is_there = |at: Coord| board.square(at).and_then(|it| kind_at(new, it)) == Some(kind);
        if let Some(at) = squares.iter().find(|&&at| !is_there(at)) {
            return Err(Fault::new(format!("this game's own set-up decides what stands on {at}"))
                .with_help("Leave the squares out, and place the piece with “Set up the board”."));
        }
        if check_playable(old).is_ok() {
            check_playable(new)?;
        }
    }
    Ok(())
}
