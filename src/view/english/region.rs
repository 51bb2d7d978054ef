//! Regions as nouns, such as `an enemy pawn next to the target`.

use super::{English, Quantity, listed, ordinal, plural};
use crate::kernel::{Axis, Kinds, Point, Region, Shape, Slot};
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

fn disjuncts(region: &Region) -> Vec<&Region> {
    match region {
        Region::Or(pair) => pair.iter().flat_map(disjuncts).collect(),
        _ => vec![region],
    }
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

    fn noun(self, region: &Region, quantity: Quantity, is_piece: bool) -> String {
        match region {
            Region::Or(_) => {
                let each =
                    disjuncts(region).into_iter().map(|it| self.noun(it, quantity, is_piece));
                listed(&each.collect::<Vec<_>>(), quantity.conjunction())
            }
            Region::Opponent(inner) => self.opposed().noun(inner, quantity, is_piece),
            Region::If(condition, inner) => {
                format!("{} while {}", self.noun(inner, quantity, is_piece), self.clause(condition))
            }
            _ => self.noun_of(&Parts::of(conjuncts(region), is_piece), quantity),
        }
    }

    pub(super) fn noun_of(self, parts: &Parts<'_>, quantity: Quantity) -> String {
        let is_bare = parts.owner.is_none() && parts.kinds == Kinds::ALL && !parts.is_empty;
        if let ([only], true, Quantity::One | Quantity::Each) =
            (&parts.others[..], is_bare, quantity)
        {
            match (only, self.name(only, quantity)) {
                (Region::Victims, _) if parts.is_piece => return "the victim".into(),
                (Region::Moved, _) if parts.is_piece => return "the piece that moved".into(),
                (Region::Point(_), Some(name)) if parts.is_piece => {
                    return format!("the piece on {name}");
                }
                (_, Some(name)) if !parts.is_piece => return name,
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
        let phrases: Vec<String> = parts.others.iter().map(|it| self.phrase(it)).collect();
        format!("{} {}", quantity.of(&head), phrases.join(" and ")).trim_end().into()
    }

    fn owner(self, owner: Option<&Region>) -> &'static str {
        match (owner, self.is_opposed) {
            (None, _) => "",
            (Some(Region::Own), false) | (Some(Region::Enemy), true) => "friendly ",
            (Some(Region::Own), true) | (Some(Region::Enemy), false) => "enemy ",
            (Some(_), _) => "neutral ",
        }
    }

    /// The name of a region that has one of its own, such as `its last rank`.
    pub(super) fn name(self, region: &Region, quantity: Quantity) -> Option<String> {
        let its = self.possessive();
        let file = |number: i64| match u8::try_from(number) {
            Ok(number @ 1..=26) => char::from(b'a' + number - 1).to_string(),
            _ => ordinal(number),
        };
        Some(match region {
            Region::Point(Point::Origin) => "the starting square".into(),
            Region::Point(Point::Target) => "the target square".into(),
            Region::Point(Point::Partner) => "the partner's square".into(),
            Region::Victims => "the victim's square".into(),
            Region::Moved => "the square moved to".into(),
            Region::Opponent(inner) => return self.opposed().name(inner, quantity),
            Region::Shape(shape, _) => match *shape {
                Shape::Ranks(first, last) if first == last => {
                    format!("{its} {} rank", ordinal(first))
                }
                Shape::Ranks(1, last @ 1..) => format!("{its} first {last} ranks"),
                Shape::Ranks(first @ ..=-1, -1) => format!("{its} last {} ranks", -first),
                Shape::Ranks(first, last) => {
                    format!("{its} {} to {} ranks", ordinal(first), ordinal(last))
                }
                Shape::Files(first @ 1..=26, last) if first == last => {
                    format!("the {}-file", file(first))
                }
                Shape::Files(first, last) if first == last => format!("the {} file", file(first)),
                Shape::Files(first, last) => format!("the files {} to {}", file(first), file(last)),
                Shape::Layer(layer) => format!("the {} layer", ordinal(layer)),
                Shape::OwnHalf => format!("{its} half of the board"),
                Shape::Edge => "the edge".into(),
                Shape::Light => quantity.of("light square"),
                Shape::Columns(ref squares) | Shape::Cells(ref squares) if squares.is_empty() => {
                    "no square".into()
                }
                Shape::Columns(ref squares) | Shape::Cells(ref squares) => {
                    let names: Vec<String> = squares.iter().map(ToString::to_string).collect();
                    listed(&names, quantity.conjunction())
                }
            },
            _ => return None,
        })
    }

    /// What a region says of a square or its piece. It can follow a noun, or the word `is`.
    pub(super) fn phrase(self, region: &Region) -> String {
        let one = |region| self.squares(region, Quantity::One);
        let joined = |parts: Vec<&Region>, word| {
            parts.into_iter().map(|part| self.phrase(part)).collect::<Vec<_>>().join(word)
        };
        match region {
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
            Region::And(_) => joined(conjuncts(region), " and "),
            Region::Or(_) => format!("either {}", joined(disjuncts(region), " or ")),
            Region::Not(inner) => self.denial(inner),
            Region::Opponent(inner) => self.opposed().phrase(inner),
            Region::If(condition, inner) => {
                format!("{} while {}", self.phrase(inner), self.clause(condition))
            }
            Region::Occupied => "occupied".into(),
            Region::Open => "empty".into(),
            Region::Covered => "above a buried piece".into(),
            Region::Holes => "cut out of the board".into(),
            Region::Home => "where it may have started".into(),
            Region::Royal => format!("royal for {}", self.side()),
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
            Region::Reach(inner, gait, _) if betza::is_neighbours(gait) => {
                format!("next to {}", one(inner))
            }
            Region::Reach(inner, gait, _) => {
                format!(
                    "reached from {} by going {}",
                    one(inner),
                    Self::gait(self.rules.board().lattice(), gait)
                )
            }
            Region::Flood(pair, gait, _) => format!(
                "reached from {} by going {}, and so on from {}",
                one(&pair[0]),
                Self::gait(self.rules.board().lattice(), gait),
                one(&pair[1])
            ),
            Region::Sharing(inner, Axis::File) => format!("on the same file as {}", one(inner)),
            Region::Sharing(inner, Axis::Rank) => format!("on the same rank as {}", one(inner)),
            Region::Sharing(inner, Axis::Layer) => format!("on the same layer as {}", one(inner)),
            Region::Twin(inner) => format!("matched on another layer by {}", one(inner)),
            Region::Script(_) => "picked by the script's own code".into(),
        }
    }

    /// The opposite of [`phrase`](Self::phrase).
    pub(super) fn denial(self, region: &Region) -> String {
        match region {
            Region::Not(inner) => self.phrase(inner),
            Region::Or(_) => {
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
