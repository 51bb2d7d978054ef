//! Gaits as tables: for each square, a list of squares to look at and where to go on if one is taken.

use super::action::Action;
use super::board::{Board, Square};
use super::condition::Condition;
use super::fault::Result;
use super::gait::{Path, Stride, passed};
use super::piece::{Code, Side};
use super::rules::Rules;
use super::squares::{Squares, members_of_word};
use super::tables::Tables;

/// One square to look at. If it is empty the next look follows, and otherwise the one `skip` further on.
#[derive(Clone, Copy)]
pub(super) struct Look {
    pub at: Square,
    pub skip: u16,
    pub action_rule: u16,
    pub if_empty: Offer,
    pub if_enemy: Offer,
}

/// What becomes of a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Offer {
    /// There is none.
    No,
    /// An earlier look may have found the same.
    Again,
    /// Its rules have to be asked.
    Ask,
    /// It is complete, and only a rule that forbids could object.
    Judge,
    /// It is legal, unless it touches a square that [`Safety`](super::safety::Safety) doubts.
    Plain,
}

/// Where a square's looks are, and what has to be true for them to find anything.
#[derive(Clone, Copy)]
struct Entry {
    /// The looks up to `rest` start in the piece's own word of squares.
    first: u32,
    rest: u32,
    end: u32,
    /// Those of them that are plain captures and nothing else are not listed.
    bites: u64,
    bite_way: u16,
    /// The others find nothing while the side's own pieces stand on all these.
    outlets: u64,
}

/// The looks of one piece on one square.
#[derive(Clone, Copy)]
pub(super) struct Looks<'a> {
    entry: &'a Entry,
    all: &'a [Look],
}

impl Looks<'_> {
    /// Whether the two sides' pieces in its word show that the piece has no move.
    #[inline(always)]
    pub fn is_boxed_in(self, [own, enemy]: [u64; 2]) -> bool {
        let entry = self.entry;
        (entry.outlets & !own) | (entry.bites & enemy) | u64::from(entry.end - entry.rest) == 0
    }

    /// Visits each move of the piece that `start` describes, given the two sides' pieces in its word.
    #[inline(always)]
    pub fn sweep(
        self,
        codes: &[Code],
        [own, enemy]: [u64; 2],
        start: Action,
        mut visit: impl FnMut(Action, Offer),
    ) {
        let Entry { first, rest, end, bites, bite_way, outlets } = *self.entry;
        for to in members_of_word(start.from.index() / 64, bites & enemy) {
            visit(Action { action_rule: bite_way, to, victim: to, ..start }, Offer::Plain);
        }
        let (looks, enemy) = (&self.all[..end as usize], start.side.opponent());
        let mut next = if outlets & !own == 0 { rest } else { first } as usize;
        while let Some(look) = looks.get(next) {
            let (code, action) = (
                codes[look.at.index()],
                Action { action_rule: look.action_rule, to: look.at, ..start },
            );
            if code == Code::EMPTY {
                next += 1;
                if look.if_empty != Offer::No {
                    visit(action, look.if_empty);
                }
            } else {
                next += usize::from(look.skip);
                if code.belongs_to(enemy) && look.if_enemy != Offer::No {
                    visit(Action { victim: look.at, ..action }, look.if_enemy);
                }
            }
        }
    }
}

#[derive(Default)]
pub(super) struct Walks {
    /// By square, for each kind in its order.
    entries: Vec<Entry>,
    cells: usize,
    /// The most by which the index of a square looked at differs from the piece's own.
    pub span: usize,
    looks: Vec<Look>,
}

impl Walks {
    #[inline]
    pub fn of(&self, kind_order: usize, square: Square) -> Looks<'_> {
        Looks { entry: &self.entries[kind_order * self.cells + square.index()], all: &self.looks }
    }

    /// The looks from a square, in the table of one route.
    #[inline]
    pub fn from(&self, square: Square) -> &[Look] {
        let entry = &self.entries[square.index()];
        &self.looks[entry.first as usize..entry.end as usize]
    }

    /// The merged routes of every kind.
    pub fn merged(rules: &Rules, tables: &Tables, side: Side) -> Result<Self> {
        let mut walks = Self::default();
        for kind in rules.schema().kinds.iter() {
            let routes = rules.book.routes.iter().enumerate();
            let routes: Vec<usize> = routes
                .filter(|(_, route)| route.merged && route.action_rule.pieces.contains(kind))
                .map(|(index, _)| index)
                .collect();
            walks.add(rules, tables, side, &routes, |action_rule, from, to, captures| {
                let victim = if captures { to } else { Square::NONE };
                offer(
                    rules,
                    &tables.board,
                    Action { to, victim, ..Action::new(action_rule, side, kind, from) },
                )
            })?;
        }
        Ok(walks)
    }

    pub fn separate(rules: &Rules, tables: &Tables, side: Side, route: usize) -> Result<Self> {
        let mut walks = Self::default();
        walks.add(rules, tables, side, &[route], |_, _, _, _| Offer::Ask).map(|()| walks)
    }

    /// Adds an entry for each square.
    fn add(
        &mut self,
        rules: &Rules,
        tables: &Tables,
        side: Side,
        routes: &[usize],
        judge: impl Fn(usize, Square, Square, bool) -> Offer,
    ) -> Result<()> {
        let board = &tables.board;
        self.cells = board.cells();
        for from in board.squares() {
            let (mut near, mut far, mut bites, mut bite_way, mut outlets) =
                (Vec::new(), Vec::new(), 0, None, 0);
            let mut repeats = false;
            let mut seen = [Squares::default(); 2];
            for &index in routes {
                let action_rule = &rules.book.routes[index].action_rule;
                if action_rule.from.decide(board, side, from) == Some(false) {
                    continue;
                }
                let facing = action_rule.facing(side);
                for stride in action_rule.gait.iter().flat_map(|gait| &gait.strides) {
                    let mut offer = |to: Square, captures: bool| {
                        let able = action_rule.onto.is_some()
                            || if captures { stride.captures } else { stride.moves };
                        let aimed = action_rule
                            .to
                            .as_ref()
                            .is_none_or(|region| region.decide(board, side, to) != Some(false));
                        let offer = if able && aimed {
                            judge(index, from, to, captures)
                        } else {
                            Offer::No
                        };
                        let seen = &mut seen[usize::from(captures)];
                        let again = seen.contains(to);
                        seen.extend((offer != Offer::No).then_some(to));
                        if again { offer.min(Offer::Again) } else { offer }
                    };
                    let stops = |to| Look {
                        at: to,
                        skip: 0,
                        action_rule: index as u16,
                        if_empty: offer(to, false),
                        if_enemy: offer(to, true),
                    };
                    let looks = lay_out(board, facing, from, stride, stops);
                    tables.reserve(
                        u16::try_from(looks.len()).map_err(|_| Tables::too_large())?.into(),
                    )?;
                    repeats |= looks
                        .iter()
                        .any(|look| look.if_empty == Offer::Again || look.if_enemy == Offer::Again);
                    self.span = looks
                        .iter()
                        .map(|look| look.at.index().abs_diff(from.index()))
                        .fold(self.span, usize::max);
                    let Some(head) = looks.first() else { continue };
                    let bit = 1 << (head.at.index() % 64);
                    // A repeated move has to be found after the first, so from there on the order stays.
                    if repeats
                        || head.at.index() / 64 != from.index() / 64
                        || usize::from(head.skip) < looks.len()
                    {
                        far.extend(looks);
                    } else if looks.len() == 1
                        && (head.if_empty, head.if_enemy) == (Offer::No, Offer::Plain)
                        && *bite_way.get_or_insert(head.action_rule) == head.action_rule
                    {
                        bites |= bit;
                    } else {
                        outlets |= bit;
                        near.extend(looks);
                    }
                }
            }
            let [first, rest, end] = [0, near.len(), near.len() + far.len()]
                .map(|more| (self.looks.len() + more) as u32);
            self.entries.push(Entry {
                first,
                rest,
                end,
                bites,
                bite_way: bite_way.unwrap_or(0),
                outlets,
            });
            self.looks.extend(near.into_iter().chain(far));
        }
        Ok(())
    }
}

/// One stride's looks.
fn lay_out(
    board: &Board,
    side: Side,
    from: Square,
    stride: &Stride,
    mut stop: impl FnMut(Square) -> Look,
) -> Vec<Look> {
    let pass = |at| Look { at, skip: 0, action_rule: 0, if_empty: Offer::No, if_enemy: Offer::No };
    // The piece itself stands on `from`, so a look there always skips.
    let leave = pass(from);
    let landings: Vec<(u8, Square)> = stride.landings(board, side, from).collect();
    let mut look =
        |&(repeats, at): &(u8, Square)| if repeats >= stride.min { stop(at) } else { pass(at) };
    let mut looks = Vec::new();
    let mut hurdles = 0;
    match stride.path {
        Path::Clear | Path::Blockable => {
            let mut last = from;
            for landing in &landings {
                if stride.path == Path::Blockable {
                    looks.extend(passed(board, last, stride.step.turned_for(side)).map(pass));
                }
                looks.push(look(landing));
                last = landing.1;
            }
            while looks.last().is_some_and(|look| look.if_empty.max(look.if_enemy) == Offer::No) {
                looks.pop();
            }
        }
        Path::Hop | Path::ShortHop if landings.len() > 1 => {
            hurdles = landings.len() - 1;
            let width = if stride.path == Path::ShortHop { 2 } else { 1 };
            let behind = |hurdle: usize| (hurdles + 1 + hurdle * width - hurdle) as u16;
            looks.extend(
                (0..hurdles)
                    .map(|hurdle| Look { skip: behind(hurdle), ..pass(landings[hurdle].1) }),
            );
            looks.push(leave);
            for landing in &landings[1..] {
                looks.extend([look(landing), leave].into_iter().take(width));
            }
        }
        Path::Hop | Path::ShortHop => {}
    }
    for (skip, look) in (1..=u16::MAX).zip(looks[hurdles..].iter_mut().rev()) {
        look.skip = skip;
    }
    looks
}

/// How much the rules have to say about a move in a merged table.
fn offer(rules: &Rules, board: &Board, action: Action) -> Offer {
    let (route, plan) = (rules.route(action), rules.plan(action));
    let never =
        |when: &Condition| when.decide(board, action.side, action.from, action.to) == Some(false);
    let complete = route.action_rule.lands_plainly()
        && !route.aims_per_piece
        && route.proviso.decide(board, action.side, action.from, action.to) == Some(true)
        && plan
            .transforms
            .iter()
            .all(|(_, transform)| never(&transform.may) && never(&transform.must))
        && plan.variations.iter().all(|variation| never(&variation.when));
    let unopposed = plan.forbids_if_clear.iter().all(never)
        && (plan.is_calm(action) || plan.forbids.is_empty());
    match (complete, unopposed) {
        (true, true) => Offer::Plain,
        (true, false) => Offer::Judge,
        (false, _) => Offer::Ask,
    }
}
