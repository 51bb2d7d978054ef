//! What a game says about the texts of its positions and actions. None of it bears on play.

use std::sync::Arc;

use super::board::Square;
use super::condition::Condition;
use super::context::{Context, Hook, Query};
use super::fault::Result;
use super::piece::{Kind, Side};
use super::position::Position;
use super::region::{Point, Region};
use super::rule::{Body, Rule, Stage};
use super::rules::Rules;

#[derive(Clone, Debug)]
pub enum Notation {
    Field(FenField),
    Foreign(Foreign),
    Impossible(Impossible),
}

/// A rule's own field in FEN.
#[derive(Clone, Debug)]
pub struct FenField {
    pub slot: FenSlot,
    pub write: Query<String>,
    /// Applies a field's text to a position.
    pub read: Reader,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FenSlot {
    /// The third field.
    Rights,
    /// The fourth field.
    Target,
    /// A further field before the counters.
    Extra,
}

/// What a rule made of a field of a FEN.
pub enum Reading {
    NotUnderstood,
    Understood,
    /// It left out a part that cannot be true, for this reason.
    Doubtful(String),
}

pub type Reader = Hook<dyn Fn(&mut Position, &str) -> Result<Reading> + Send + Sync>;

/// Gives a text in the usual notation, if it is in the foreign one.
pub type Translator = Hook<dyn Fn(&Position, &str) -> Result<Option<String>> + Send + Sync>;

/// How other programs write the game's positions or actions.
#[derive(Clone, Debug)]
pub struct Foreign {
    pub position: Option<Translator>,
    pub action: Option<Translator>,
    /// An action in it could be taken for another action in the usual notation.
    pub ambiguous: bool,
}

/// Something that play cannot bring about for a side.
#[derive(Clone, Debug)]
pub struct Impossible {
    pub when: Condition,
    /// The side's pieces that it is about. Without them it is about the side itself.
    pub pieces: Option<Region>,
    /// The end of a sentence that begins with the side or the piece.
    pub says: String,
}

/// Something about a position that play cannot have brought about.
pub struct Flaw<'r> {
    pub rule: &'r Rule,
    pub side: Side,
    /// Where the piece stands, if it is about one.
    pub square: Option<Square>,
    /// As [`Impossible::says`].
    pub says: &'r str,
}

impl Rules {
    fn notations(&self) -> impl Iterator<Item = (&Rule, &Notation)> {
        self.list.iter().filter_map(|rule| match &rule.body {
            Body::Notation(notation) => Some((rule, notation)),
            _ => None,
        })
    }

    pub fn fen_fields(&self) -> impl Iterator<Item = &FenField> {
        self.notations().filter_map(|(_, notation)| match notation {
            Notation::Field(field) => Some(field),
            _ => None,
        })
    }

    /// Each foreign notation, with its name.
    pub fn foreign_notations(&self) -> impl Iterator<Item = (&str, &Foreign)> {
        self.notations().filter_map(|(rule, notation)| match notation {
            Notation::Foreign(foreign) => Some((rule.name.as_str(), foreign)),
            _ => None,
        })
    }

    /// Whether a typed letter can mean this kind: it is its own, or one of its other letters.
    pub fn is_called(&self, kind: Kind, letter: Kind) -> bool {
        kind == letter || self.piece(kind).is_some_and(|piece| piece.other_letters.contains(letter))
    }

    /// The kind with this letter, or else the first that has it among its other letters.
    pub fn kind_called(&self, letter: Kind) -> Option<Kind> {
        let by_other = || self.pieces.iter().find(|piece| piece.other_letters.contains(letter));
        self.piece(letter).or_else(by_other).map(|piece| piece.kind)
    }

    /// Whether the pieces may start anywhere other than where the armies have them.
    fn rearranges_armies(&self) -> bool {
        // A modifier's declared edit is written without knowing the armies, so it leaves them be.
        self.triggers(Stage::Setup).iter().any(|trigger| {
            self.rule(trigger.rule).modifier.is_none()
                || matches!(*trigger.then, super::Edit::Script(_))
        })
    }
}

impl Position {
    /// Whether the piece on a square may have started the game there.
    pub fn is_home(&self, square: Square) -> bool {
        let code = self.code(square);
        let Some(side) = code.side() else { return false };
        let at = self.board().coord(square);
        let row = if side == Side::White { at.rank } else { self.board().ranks() - 1 - at.rank };
        let row = self.rules.armies[side.index()].rows.get(usize::from(row));
        let declared = row.and_then(|row| *row.get(usize::from(at.file))?);
        (at.layer == 0 && declared == Some(code.kind())) || self.rules.rearranges_armies()
    }

    /// All that the rules say play cannot have brought about.
    pub fn flaws<'r>(&self, rules: &'r Arc<Rules>) -> Result<Vec<Flaw<'r>>> {
        let mut flaws = Vec::new();
        for side in Side::ALL {
            let context = Context::new(self, side);
            for (id, rule) in rules.iter() {
                let (says, squares) = match &rule.body {
                    Body::Notation(Notation::Impossible(impossible)) => {
                        (&*impossible.says, rules.under(id, || impossible.find(&context))?)
                    }
                    Body::Transform(transform) => {
                        let stranded = self
                            .squares_of(side, transform.pieces)
                            .filter(|&square| self.is_compulsory(&transform.must, side, square));
                        (
                            "would have had to promote on arriving there",
                            stranded.map(Some).collect(),
                        )
                    }
                    _ => continue,
                };
                flaws.extend(squares.into_iter().map(|square| Flaw { rule, side, square, says }));
            }
        }
        Ok(flaws)
    }

    /// Whether the condition of a change is certain to have held for a piece that came to a square.
    fn is_compulsory(&self, must: &Condition, side: Side, square: Square) -> bool {
        // Another phase may be about to make the change, and a board that grows moves its zones.
        self.flow.phase == self.rules.main_phase
            && self.board() == self.rules.board()
            && matches!(must, Condition::At(Point::Target, zone)
                if zone.decide(self.board(), side, square) == Some(true))
    }

    /// The royal pieces that the side to act could only capture because the position is impossible.
    pub(super) fn royals_left_in_check(&self) -> Result<Vec<Square>> {
        let (rules, waiting) = (&self.rules, self.flow.side.opponent());
        if !self.in_check(waiting)? {
            return Ok(Vec::new());
        }
        let flaws = self.flaws(rules)?.into_iter().filter(|flaw| flaw.side == waiting);
        let is_royal = |&square: &Square| rules.royal_kinds.contains(self.code(square).kind());
        Ok(flaws.filter_map(|flaw| flaw.square).filter(is_royal).collect())
    }
}

impl Impossible {
    /// The squares of the pieces that it is true of, or `None` if it is true of the side.
    fn find(&self, context: &Context<'_>) -> Result<Vec<Option<Square>>> {
        Ok(match &self.pieces {
            _ if !self.when.holds(context)? => Vec::new(),
            Some(pieces) => {
                let own = Region::Own.and(pieces.clone());
                own.squares(context)?.iter().map(Some).collect()
            }
            None => vec![None],
        })
    }
}
