//! Descriptions of squares, which each position turns into a set.

use super::action::Action;
use super::board::{Board, Square, Step};
use super::condition::Condition;
use super::context::{Context, Name, Query};
use super::effort::{self, Nested};
use super::fault::Result;
use super::gait::Gait;
use super::piece::{Code, Kinds, Side};
use super::schema::{LinkKind, Slot, set};
use super::shape::Shape;
use super::squares::Squares;

/// A set of squares, described so that it holds for any position and either side.
#[derive(Clone, Debug)]
pub enum Region {
    All,
    /// With its index among the tables' shapes, if it has one.
    Shape(Shape, Option<usize>),
    Own,
    Enemy,
    Neutral,
    Occupied,
    Open,
    Covered,
    Holes,
    Kinds(Kinds),
    /// Marked squares, marked pieces, or the starts of links.
    Marked(Name<Slot>),
    /// Pieces that carry at least so many.
    Carrying(usize),
    /// The side's pieces that must not be left attacked.
    Royal,
    Attacked,
    /// Where a royal piece would be in check.
    Threatened,
    Point(Point),
    /// The squares of the pieces that the action captures.
    Victims,
    Moved,
    /// The ends of the links that start in a region.
    Linked(Name<LinkKind>, Box<Region>),
    /// The squares strictly between two, if they lie on a line.
    Between(Box<[Region; 2]>),
    /// The next square on the line from the first through the second.
    Beyond(Box<[Region; 2]>),
    Shifted(Box<Region>, Step),
    /// Repeated steps, up to and including the first square that is not open.
    Ray(Box<Region>, Step),
    Reach(Box<Region>, Gait),
    Sharing(Box<Region>, Axis),
    /// The same squares on the other layers.
    Twin(Box<Region>),
    Beneath(Box<Region>),
    Opponent(Box<Region>),
    If(Box<Condition>, Box<Region>),
    And(Box<[Region; 2]>),
    Or(Box<[Region; 2]>),
    Not(Box<Region>),
    Script(Query<Squares>),
}

/// One of an action's squares.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Point {
    Origin,
    Target,
    Partner,
}

impl Point {
    pub(super) fn of(self, action: Action) -> Option<Square> {
        match self {
            Self::Origin => action.from(),
            Self::Target => action.to(),
            Self::Partner => action.partner(),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Axis {
    File,
    Rank,
    Layer,
}

impl Region {
    pub fn and(self, other: Self) -> Self {
        Self::And(Box::new([self, other]))
    }

    pub fn or(self, other: Self) -> Self {
        Self::Or(Box::new([self, other]))
    }

    pub fn squares(&self, context: &Context<'_>) -> Result<Squares> {
        let mut squares = context.position.tables.all;
        self.narrow(context, &mut squares)?;
        Ok(squares)
    }

    pub(super) fn has_any(&self, context: &Context<'_>) -> Result<bool> {
        if let Self::Marked(mark) = self
            && let Slot::Link(kind) = *mark.get()
        {
            return Ok(context.position.links(kind).next().is_some());
        }
        if let Self::And(both) = self
            && let ([Self::Own, Self::Kinds(kinds)], false) = (&**both, context.beneath)
        {
            return Ok(context.position.squares_of(context.side, *kinds).next().is_some());
        }
        let mut squares = context.position.tables.all;
        self.narrow(context, &mut squares)?;
        Ok(!squares.is_empty())
    }

    /// The region's lowest square: for one that names a single square.
    pub fn first(&self, context: &Context<'_>) -> Result<Option<Square>> {
        match self {
            Self::Point(point) => Ok(context.action.and_then(|action| point.of(action))),
            Self::Victims => Ok(context.action.and_then(Action::victim)),
            _ => Ok(self.squares(context)?.iter().next()),
        }
    }

    /// Takes out of `among` the squares that are not in the region. The fewer there are, the less it costs.
    pub(super) fn narrow(&self, context: &Context<'_>, among: &mut Squares) -> Result<()> {
        let position = context.position;
        let mut keep_set = |index: usize| {
            let set = position.set(index);
            among.mask(|word| set[word]);
        };
        match self {
            Self::All => {}
            &Self::Shape(_, Some(index)) => {
                *among &= &position.tables.shapes[index][context.side.index()]
            }
            Self::Shape(Shape::Cells(cells), None) => {
                *among &= &cells.iter().filter_map(|&at| position.board().square(at)).collect();
            }
            Self::Own if !context.beneath => keep_set(context.side.index()),
            Self::Enemy if !context.beneath => keep_set(context.side.opponent().index()),
            Self::Neutral if !context.beneath => keep_set(set::NEUTRAL),
            Self::Occupied if !context.beneath => among.mask(|word| position.occupied_word(word)),
            &Self::Kinds(kinds) if !context.beneath => {
                among.mask(|word| position.kinds_word(kinds, word))
            }
            Self::Covered => keep_set(set::COVERED),
            Self::Holes => keep_set(set::HOLES),
            Self::Open => {
                let (holes, covered) = (position.set(set::HOLES), position.set(set::COVERED));
                among.mask(|word| !(position.occupied_word(word) | holes[word] | covered[word]));
            }
            Self::Marked(mark) => match *mark.get() {
                Slot::SquareMark(mark) => keep_set(mark.index(context.side)),
                Slot::Link(kind) => {
                    let mut starts = Squares::default();
                    starts.extend(position.links(kind).map(|link| link.from));
                    *among &= &starts;
                }
                _ => {
                    Self::Occupied.narrow(context, among)?;
                    among.try_retain(|square| self.contains(context, square))?;
                }
            },
            Self::Royal => {
                keep_set(context.side.index());
                let _nested = Nested::enter()?;
                position.rules.royal.narrow(context, among)?;
            }
            Self::Beneath(inner) => {
                keep_set(set::COVERED);
                inner.narrow(&Context { beneath: true, ..*context }, among)?;
            }
            Self::Opponent(inner) => inner.narrow(&context.opposed(), among)?,
            Self::If(condition, inner) => {
                inner.narrow(context, among)?;
                if !among.is_empty() && !condition.holds(context)? {
                    *among = Squares::default();
                }
            }
            Self::And(both) => {
                both[0].narrow(context, among)?;
                if !among.is_empty() {
                    both[1].narrow(context, among)?;
                }
            }
            Self::Or(either) => {
                let mut rest = *among;
                either[0].narrow(context, among)?;
                rest -= among;
                if !rest.is_empty() {
                    either[1].narrow(context, &mut rest)?;
                    *among |= &rest;
                }
            }
            Self::Not(inner) => {
                let mut inside = *among;
                inner.narrow(context, &mut inside)?;
                *among -= &inside;
            }
            Self::Twin(inner)
                if position.board().layers() == 2
                    && position.board().cells().is_multiple_of(128) =>
            {
                let (mut twins, half) = (position.tables.all, position.words / 2);
                inner.narrow(context, &mut twins)?;
                among.mask(|word| twins.word((word + half) % position.words));
            }
            Self::Victims => *among &= &context.victims()?,
            Self::Script(query) => *among &= &(query.call)(context)?,
            Self::Point(_)
            | Self::Moved
            | Self::Linked(..)
            | Self::Between(_)
            | Self::Beyond(_)
            | Self::Shifted(..)
            | Self::Ray(..)
            | Self::Reach(..)
            | Self::Sharing(..)
            | Self::Twin(_) => {
                let mut spread = Squares::default();
                self.spread(context, &mut spread)?;
                *among &= &spread;
            }
            _ => {
                among.try_retain(|square| {
                    effort::spend(8).and_then(|()| self.contains(context, square))
                })?;
            }
        }
        Ok(())
    }

    pub fn contains(&self, context: &Context<'_>, square: Square) -> Result<bool> {
        let (position, side) = (context.position, context.side);
        let buried = || position.buried(square).last();
        let code = || match context.beneath {
            false => position.code(square),
            true => buried().map_or(Code::EMPTY, |piece| Code::new(piece.side, piece.kind)),
        };
        Ok(match self {
            &Self::Shape(_, Some(index)) => {
                position.tables.shapes[index][side.index()].contains(square)
            }
            Self::Shape(shape, None) => shape.contains(position.board(), side, square),
            Self::Own => code().belongs_to(side),
            Self::Enemy => code().belongs_to(side.opponent()),
            Self::Neutral => code().is_piece() && code().side().is_none(),
            Self::Occupied => code().is_piece(),
            Self::Open => position.is_open(square),
            Self::Kinds(kinds) => code().is_piece() && kinds.contains(code().kind()),
            Self::Marked(mark) => match *mark.get() {
                Slot::SquareMark(mark) => position.set_has(mark.index(side), square),
                Slot::PieceMark(bits) if context.beneath => {
                    buried().is_some_and(|piece| bits.get(piece.marks) > 0)
                }
                Slot::PieceMark(bits) => position.marks_at(square) & bits.mask() != 0,
                Slot::Link(kind) => position.links(kind).any(|link| link.from == square),
                Slot::Variable(_) => false,
            },
            &Self::Carrying(least) => {
                let load = if context.beneath {
                    buried().map(|piece| &piece.load)
                } else {
                    position.loads.get(&square)
                };
                code().is_piece() && load.map_or(0, Vec::len) >= least
            }
            Self::Attacked => context.is_attacked(square)?,
            Self::Threatened => {
                !position.rules.royal_kinds.is_empty() && context.is_threatened(square)?
            }
            Self::Point(_) => self.first(context)? == Some(square),
            Self::Twin(inner) => {
                effort::spend(position.board().layers().into())?;
                for twin in position.board().twins(square) {
                    if inner.contains(context, twin)? {
                        return Ok(true);
                    }
                }
                false
            }
            Self::And(both) => {
                both[0].contains(context, square)? && both[1].contains(context, square)?
            }
            Self::Or(either) => {
                either[0].contains(context, square)? || either[1].contains(context, square)?
            }
            Self::Not(inner) => !inner.contains(context, square)?,
            _ => {
                let mut among = Squares::from_iter([square]);
                self.narrow(context, &mut among)?;
                !among.is_empty()
            }
        })
    }

    /// Whether a square is in the region, if the board alone decides that.
    pub(super) fn decide(&self, board: &Board, side: Side, square: Square) -> Option<bool> {
        let decide = |region: &Self| region.decide(board, side, square);
        match self {
            Self::All => Some(true),
            Self::Shape(shape, _) => Some(shape.contains(board, side, square)),
            Self::Opponent(inner) => inner.decide(board, side.opponent(), square),
            Self::And(both) => Some(decide(&both[0])? & decide(&both[1])?),
            Self::Or(either) => Some(decide(&either[0])? | decide(&either[1])?),
            Self::Not(inner) => Some(!decide(inner)?),
            _ => None,
        }
    }

    /// Whether the board alone decides every square.
    pub(super) fn is_fixed(&self) -> bool {
        self.decide(&Board::default(), Side::White, Square::new(0)).is_some()
    }

    /// The kinds that a piece in the region can have.
    pub fn possible_kinds(&self) -> Kinds {
        match self {
            &Self::Kinds(kinds) => kinds,
            Self::If(_, inner) => inner.possible_kinds(),
            Self::And(both) => both[0].possible_kinds() & both[1].possible_kinds(),
            Self::Or(either) => either[0].possible_kinds() | either[1].possible_kinds(),
            _ => Kinds::ALL,
        }
    }
}
