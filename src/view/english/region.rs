//! Regions as nouns, such as `an enemy pawn next to the target`.

use super::{English, Quantity, listed, plural};
use crate::kernel::{Axis, Condition, Coord, Kinds, Region, Shape, Slot};
use crate::notation::betza;

/// A region as the pieces that it asks for, and all else that it asks.
pub(super) struct Parts<'r> {
    /// `Own`, `Enemy` or `Neutral`.
    pub owner: Option<&'r Region>,
    pub kinds: Kinds,
    pub is_piece: bool,
    pub is_empty: bool,
    pub others: Vec<&'r Region>,
}

/// The regions that a square must all be in.
pub(super) fn conjuncts(region: &Region) -> Vec<&Region> {
    match region {
        Region::And(pair) => pair.iter().flat_map(conjuncts).collect(),
        Region::All => Vec::new(),
        _ => vec![region],
    }
}

/// The regions of which a square must be in one. Scripts begin a union with `nowhere()`, which is left out.
pub(super) fn disjuncts(region: &Region) -> Vec<&Region> {
    match region {
        Region::Or(pair) => pair.iter().flat_map(disjuncts).collect(),
        Region::Shape(Shape::Columns(squares) | Shape::Cells(squares)) if squares.is_empty() => {
            Vec::new()
        }
        _ => vec![region],
    }
}

/// What is said of squares that would take a reader too long to follow.
const INTRICATE: &str = "picked by the script";

/// Whether a phrase is too long to follow. The names of squares in it cost the reader little.
pub(super) fn is_intricate(phrase: &str) -> bool {
    const MOST_WORDS: usize = 20;
    phrase.split([' ', ',']).filter(|it| !it.is_empty() && Coord::parse(it).is_none()).count()
        > MOST_WORDS
        || phrase.contains(INTRICATE)
}

fn brief(phrase: String) -> String {
    if is_intricate(&phrase) { INTRICATE.into() } else { phrase }
}

impl<'r> Parts<'r> {
    pub fn of(regions: Vec<&'r Region>, is_piece: bool) -> Self {
        use Region::{Enemy, Neutral, Occupied, Own};
        let names_piece =
            |it: &&Region| matches!(it, Own | Enemy | Neutral | Occupied | Region::Kinds(_));
        let is_piece = is_piece || regions.iter().any(names_piece);
        let mut parts =
            Self { owner: None, kinds: Kinds::ALL, is_piece, is_empty: false, others: vec![] };
        for region in regions {
            match region {
                Own | Enemy | Neutral if parts.owner.is_none() => parts.owner = Some(region),
                Occupied => {}
                Region::Open if !is_piece => parts.is_empty = true,
                &Region::Kinds(kinds) => parts.kinds = parts.kinds & kinds,
                Region::Not(inner) if is_piece && matches!(**inner, Region::Kinds(_)) => {
                    parts.kinds = parts.kinds & !inner.possible_kinds();
                }
                _ => parts.others.push(region),
            }
        }
        parts
    }
}

impl English<'_> {
    /// The squares of a region, or its pieces if it speaks of any.
    pub(super) fn squares(self, region: &Region, quantity: Quantity) -> String {
        self.noun(region, quantity, false)
    }

    /// The pieces in a region.
    pub(super) fn pieces(self, region: &Region, quantity: Quantity) -> String {
        self.noun(region, quantity, true)
    }

    pub(super) fn noun(self, region: &Region, quantity: Quantity, is_piece: bool) -> String {
        match region {
            Region::Or(_) if is_piece || self.name(region, quantity).is_none() => {
                let parts = disjuncts(region);
                let each: Vec<_> =
                    parts.iter().map(|it| self.noun(it, quantity, is_piece)).collect();
                let are_lists = each.iter().any(|it| it.contains(" or ") || it.contains(", "));
                match each.iter().any(|it| it.contains(INTRICATE)) || each.len() > 4 {
                    true => self.noun_of(&Parts::of(vec![region], is_piece), quantity),
                    false if are_lists => each.join(&format!(", {} ", quantity.conjunction())),
                    false => listed(&each, quantity.conjunction()),
                }
            }
            Region::Opponent(inner) => self.opposed().noun(inner, quantity, is_piece),
            Region::If(condition, inner) => {
                self.provided(self.noun(inner, quantity, is_piece), condition)
            }
            _ => self.noun_of(&Parts::of(conjuncts(region), is_piece), quantity),
        }
    }

    fn provided(self, text: String, condition: &Condition) -> String {
        match (self.only_side(condition), self.settled(condition)) {
            (Some(side), _) => format!("{text} (for {side})"),
            (_, Condition::Constant(true)) => text,
            (_, condition) => format!("{text} while {}", self.clause(&condition)),
        }
    }

    pub(super) fn noun_of(self, parts: &Parts<'_>, quantity: Quantity) -> String {
        if let ([only], None, false, Quantity::One | Quantity::Each) =
            (&parts.others[..], parts.owner, parts.is_empty, quantity)
        {
            match (parts.is_piece, self.the_piece(only), self.name(only, quantity)) {
                (true, Some(piece), _) => return piece + self.restriction(parts.kinds).as_str(),
                (false, _, Some(name)) => return name,
                _ => {}
            }
        }
        let square = if parts.is_empty { "empty square" } else { "square" };
        let head = match (parts.is_piece, quantity) {
            (true, _) => {
                format!("{}{}", self.owner(parts.owner), self.kinds(parts.kinds, quantity))
            }
            (false, Quantity::Several) => plural(square),
            (false, _) => square.into(),
        };
        let phrase = self.all_phrases(parts.others.clone());
        let is_adjective =
            ["not ", "royal", "occupied", "attacked"].iter().any(|it| phrase.starts_with(it));
        // In `a piece other than a king next to e4`, it could be the king that is next to e4.
        let link = match head.contains(" other than ") && !phrase.is_empty() || is_adjective {
            true if quantity == Quantity::Several => "that are ",
            true => "that is ",
            false => "",
        };
        format!("{} {link}{phrase}", quantity.of(&head)).trim_end().into()
    }

    /// The piece in a region that has room for only one.
    fn the_piece(self, region: &Region) -> Option<String> {
        match region {
            Region::Victims => Some("the victim".into()),
            Region::Moved => Some("the piece that moved".into()),
            Region::Shape(Shape::Columns(squares) | Shape::Cells(squares))
                if squares.len() == 1 =>
            {
                Some(format!("the piece on {}", squares[0]))
            }
            Region::Point(_) => Some(format!("the piece on {}", self.name(region, Quantity::One)?)),
            _ => None,
        }
    }

    /// As in ` (unless it is a king)`.
    fn restriction(self, kinds: Kinds) -> String {
        match (kinds & self.kinds, self.kinds & !kinds) {
            (_, others) if others.is_empty() => String::new(),
            (named, others) if others.len() < named.len() => {
                format!(" (unless it is {})", self.a_piece(others))
            }
            _ => format!(" (if it is {})", self.a_piece(kinds)),
        }
    }

    /// Alternatives come last, so that it is clear where they end.
    fn all_phrases(self, mut regions: Vec<&Region>) -> String {
        regions.sort_by_key(|region| matches!(region, Region::Or(_)));
        brief(regions.into_iter().map(|it| self.phrase(it)).collect::<Vec<_>>().join(" and "))
    }

    fn owner(self, owner: Option<&Region>) -> &'static str {
        match (owner, self.is_opposed) {
            (None, _) => "",
            (Some(Region::Own), false) | (Some(Region::Enemy), true) => "friendly ",
            (Some(Region::Own), true) | (Some(Region::Enemy), false) => "enemy ",
            (Some(_), _) => "neutral ",
        }
    }

    /// What a region says of a square or its piece. It can follow a noun, or the word `is`.
    pub(super) fn phrase(self, region: &Region) -> String {
        let one = |region| self.squares(region, Quantity::One);
        brief(match region {
            Region::All => "anywhere".into(),
            Region::Shape(..) | Region::Point(_) | Region::Victims | Region::Moved => {
                format!("on {}", one(region))
            }
            Region::Own | Region::Enemy | Region::Neutral | Region::Kinds(_) => {
                format!("held by {}", one(region))
            }
            Region::And(_) if Parts::of(conjuncts(region), false).is_piece => {
                format!("held by {}", one(region))
            }
            Region::And(_) => self.all_phrases(conjuncts(region)),
            Region::Or(_) if let Some(name) = self.name(region, Quantity::One) => {
                format!("on {name}")
            }
            Region::Or(_) => {
                match &disjuncts(region).into_iter().map(|it| self.phrase(it)).collect::<Vec<_>>()[..]
                {
                    [only] => only.clone(),
                    each if each.iter().any(|it| it.contains(" and ")) => {
                        format!("either {}", each.join(", or "))
                    }
                    each => format!("either {}", each.join(" or ")),
                }
            }
            Region::Not(inner) => self.denial(inner),
            Region::Opponent(inner) => self.opposed().phrase(inner),
            Region::If(condition, inner) => self.provided(self.phrase(inner), condition),
            Region::Occupied => "occupied".into(),
            Region::Open => "empty".into(),
            Region::Covered => "above a buried piece".into(),
            Region::Holes => "cut out of the board".into(),
            Region::Home => "on a square where such a piece starts".into(),
            Region::Royal if self.is_opposed => "royal for the opponent".into(),
            Region::Royal => "royal".into(),
            Region::Attacked | Region::Threatened => {
                format!("attacked by {}", self.opposed().side())
            }
            Region::Reachable => format!("within {} reach", self.possessive()),
            Region::Carrying(0 | 1) => "carrying a piece".into(),
            Region::Carrying(least) => format!("carrying {least} pieces or more"),
            Region::Beneath(inner) => {
                format!("above {} that is buried", self.pieces(inner, Quantity::One))
            }
            Region::Marked(mark) => match self.rules.schema().mark(&mark.text) {
                Ok(Slot::Link(_)) => format!("at the start of a link `{}`", mark.text),
                Ok(Slot::SquareMark(_)) if self.is_opposed => {
                    format!("marked `{}` for the opponent", mark.text)
                }
                _ => format!("marked `{}`", mark.text),
            },
            Region::Linked(link, starts) => format!("linked by `{}` to {}", link.text, one(starts)),
            Region::Between(ends) => format!("between {} and {}", one(&ends[0]), one(&ends[1])),
            Region::Beyond(ends) => {
                format!("just beyond {}, seen from {}", one(&ends[1]), one(&ends[0]))
            }
            Region::Shifted(inner, step) => format!("{} {}", Self::offset(*step), one(inner)),
            Region::Ray(inner, step) => {
                format!("on an open line {} {}", Self::bearing(*step), one(inner))
            }
            Region::Reach(inner, gait) if betza::is_neighbours(gait) => {
                format!("next to {}", one(inner))
            }
            Region::Reach(inner, gait) => {
                format!(
                    "reached from {} by going {}",
                    one(inner),
                    Self::gait(self.rules.board().lattice(), gait)
                )
            }
            Region::Flood(pair, gait) => format!(
                "reached from {} by going {}, and so on from {}",
                one(&pair[0]),
                Self::gait(self.rules.board().lattice(), gait),
                one(&pair[1])
            ),
            Region::Sharing(inner, Axis::File) => format!("on the same file as {}", one(inner)),
            Region::Sharing(inner, Axis::Rank) => format!("on the same rank as {}", one(inner)),
            Region::Sharing(inner, Axis::Layer) => format!("on the same layer as {}", one(inner)),
            Region::Twin(inner) => format!("matched on another layer by {}", one(inner)),
            Region::Script(_)
            | Region::Fixed(_)
            | Region::Mapped(..)
            | Region::Flooded(..)
            | Region::Ridden(..)
            | Region::Program(..) => INTRICATE.into(),
        })
    }

    /// The opposite of [`phrase`](Self::phrase).
    pub(super) fn denial(self, region: &Region) -> String {
        match region {
            Region::Not(inner) => self.phrase(inner),
            Region::Shape(Shape::OwnHalf) => {
                format!("outside {} half of the board", self.possessive())
            }
            Region::Shape(Shape::Light) => "on a dark square".into(),
            _ if self.phrase(region) == INTRICATE => format!("not {INTRICATE}"),
            Region::Or(_)
                if disjuncts(region).len() > 1 && self.name(region, Quantity::One).is_none() =>
            {
                let each: Vec<_> =
                    disjuncts(region).into_iter().map(|it| self.phrase(it)).collect();
                format!("neither {}", each.join(" nor "))
            }
            Region::And(_) if !Parts::of(conjuncts(region), false).is_piece => {
                format!("not both {}", self.phrase(region))
            }
            _ => format!("not {}", self.phrase(region)),
        }
    }
}
