//! How good a position looks, in points. It is all whole numbers, so every machine agrees.

use std::sync::{Arc, Mutex, PoisonError};

use smallvec::SmallVec;

use super::aims::Aims;
use super::terrain::Terrain;
use crate::kernel::{
    Board, Context, Kinds, Node, Piece, Position, Result, Rules, Side, Sided, Sides,
};
use crate::notation::declared;

/// No position looks better than this without being won.
pub const MAX_LEAD: i32 = 500_000;
/// Shared among the pieces of a kind that a side must not run out of.
const SCARCITY: i32 = 900;
/// For a vital piece that is buried or carried.
const HELPLESS: i32 = 500;
/// For doubling the number of one's actions.
const MOBILITY: i32 = 32;
/// The most enemy pieces that are hunted at once.
const QUARRIES: usize = 4;

/// How many actions each side last had.
pub type Mobility = [u32; Side::ALL.len()];

pub struct Judge {
    rules: Arc<Rules>,
    pub aims: Aims,
    hinted: bool,
    /// The variable that counts quiet moves.
    clock: Option<Sided>,
    /// The larger army's value at the start.
    full_army: i32,
    terrains: Mutex<Vec<Arc<Terrain>>>,
}

/// One side's pieces.
#[derive(Default)]
struct Army {
    material: i32,
    /// The part of `material` that is not vital.
    force: i32,
    placement: i32,
    prospects: i32,
    /// The files and ranks of the pieces that the opponent is after.
    quarries: SmallVec<[[i32; 2]; QUARRIES]>,
    /// The sum of how near each piece is to the opponent's quarries.
    pressure: i32,
}

impl Judge {
    pub fn new(rules: &Arc<Rules>, hinted: bool) -> Result<Self> {
        let clock = declared::clock(rules.schema());
        let (aims, terrains) = (Aims::discover(rules)?, Mutex::default());
        let mut judge =
            Self { rules: rules.clone(), aims, hinted, clock, full_army: 2000, terrains };
        if let (Ok(start), true) = (Node::start(rules, 0), rules.board().has_two_sides()) {
            let armies = judge.armies(&judge.terrain(start.position().board()), start.position());
            judge.full_army = judge.full_army.max(armies[0].force).max(armies[1].force);
        }
        Ok(judge)
    }

    pub fn terrain(&self, board: &Board) -> Arc<Terrain> {
        const KEPT: usize = 8;
        let mut known = self.terrains.lock().unwrap_or_else(PoisonError::into_inner);
        known.iter().find(|terrain| terrain.board == *board).cloned().unwrap_or_else(|| {
            let terrain = Arc::new(Terrain::new(&self.rules, *board, &self.aims, self.hinted));
            known.truncate(KEPT);
            known.push(terrain.clone());
            terrain
        })
    }

    /// A team's lead over the rest, in a game of more than two sides. It counts pieces and freedom,
    /// and weighs the rest as if they were no more than the team.
    pub fn lead_of(
        &self,
        team: Sides,
        terrain: &Terrain,
        position: &Position,
        mobility: Mobility,
    ) -> Result<i32> {
        let mut points = mobility.map(|actions| i64::from(MOBILITY * log2_16ths(actions) / 16));
        for (square, owner, kind) in position.pieces() {
            let Some(side) = owner else { continue };
            let (bonus, value) = (terrain.bonus(side, kind, square), terrain.value(kind));
            points[side.index()] += i64::from(if self.aims.giveaway {
                -value / 4
            } else {
                value + bonus.now + bonus.prospect / 2
            });
        }
        let (mut lead, rest) = (0, position.board().sides() - team);
        for side in position.sides().iter() {
            for hint in self.rules.hints().iter().filter(|_| self.hinted) {
                points[side.index()] +=
                    i64::from(terrain.points(hint.value(&Context::new(position, side))?));
            }
            let own = points[side.index()];
            lead += if team.contains(side) {
                own
            } else {
                -own * team.len() as i64 / rest.len() as i64
            };
        }
        Ok(lead.clamp((-MAX_LEAD).into(), MAX_LEAD.into()) as i32)
    }

    /// White's lead in a game of two sides.
    pub fn lead(&self, terrain: &Terrain, position: &Position, mobility: Mobility) -> Result<i32> {
        let armies = self.armies(terrain, position);
        let mut lead = 0_i64;
        for (side, sign) in [(Side::White, 1), (Side::Black, -1)] {
            let (own, other) = (&armies[side.index()], &armies[side.other().index()]);
            let mut points = MOBILITY * log2_16ths(mobility[side.index()]) / 16 + own.placement;
            points += match self.aims.giveaway {
                true => -own.material / 4,
                false => own.material + self.campaign(terrain, side, own, other),
            };
            lead += sign * i64::from(points);
            for hint in self.rules.hints().iter().filter(|_| self.hinted) {
                lead +=
                    sign * i64::from(terrain.points(hint.value(&Context::new(position, side))?));
            }
        }
        for count in &self.aims.counts {
            let action_rule = (i64::from(count.end) - i64::from(count.start)).abs();
            let value = position.value(count.variable, count.owner);
            let left = (i64::from(count.end) - i64::from(value)).abs().max(1);
            let points = 700 / left - 700 / action_rule + 400 * (action_rule - left) / action_rule;
            lead += if count.winner == Side::White { points } else { -points };
        }
        // A lead fades while nothing happens, so the leader makes something happen.
        if let Some(clock) = self.clock {
            lead -= lead * i64::from(position.value(clock, Side::White).clamp(0, 200)) / 1024;
        }
        Ok(lead.clamp((-MAX_LEAD).into(), MAX_LEAD.into()) as i32)
    }

    /// Attacking the opponent's quarries, keeping one's own safe, and trading down when ahead.
    fn campaign(&self, terrain: &Terrain, side: Side, own: &Army, other: &Army) -> i32 {
        let [files, ranks] = terrain.size();
        // From 0, against a bare army, to 16.
        let danger = (other.force / (self.full_army / 24) - 3).clamp(0, 16);
        let ahead = own.force > other.force;
        let mut points = own.pressure * if ahead { 48 - 2 * danger } else { 16 } / 16;
        points += own.prospects * (20 - danger) / 20;
        if ahead {
            points += (own.force - other.force).min(1000) * (16 - danger) / 64;
        }
        if self.aims.vital[side.index()].is_empty() {
            return points;
        }
        for &[file, rank] in &own.quarries {
            let advance = if side == Side::White { rank } else { ranks - 1 - rank };
            let inland = file.min(files - 1 - file) + rank.min(ranks - 1 - rank);
            points += ((16 - danger) * 10 * inland - danger * (14 * advance + 4 * inland)) / 16;
            if ahead {
                points += (16 - danger) * nearness(terrain, [file, rank], &other.quarries) * 3 / 4;
            }
        }
        points
    }

    #[inline]
    fn armies(&self, terrain: &Terrain, position: &Position) -> [Army; 2] {
        let mut armies = [Army::default(), Army::default()];
        for side in Side::BOTH {
            let (army, vital) = (&mut armies[side.index()], self.aims.vital[side.index()]);
            for kind in vital.iter() {
                let mut count = 0;
                for square in position.squares_of(side, kind.into()) {
                    count += 1;
                    if army.quarries.len() < QUARRIES && vital.len() == 1 {
                        army.quarries.push(terrain.spot(square));
                    }
                }
                army.placement -= SCARCITY / count.max(1);
            }
            if vital.is_empty() {
                let pieces = position.squares_of(side, Kinds::ALL).take(QUARRIES);
                army.quarries.extend(pieces.map(|square| terrain.spot(square)));
            }
            if self.rules.hands().is_some() {
                for (kind, count) in position.hand(side) {
                    let value = terrain.value(kind) * count.min(100) as i32 * 15 / 16;
                    army.material += value;
                    army.force += value;
                }
            }
        }
        if position.stowed().next().is_some() {
            self.count_stowed(terrain, position, &mut armies);
        }
        for (square, owner, kind) in position.pieces() {
            let Some(side) = owner else { continue };
            let (own, other) = (side.index(), side.other().index());
            armies[own].material += terrain.value(kind);
            let bonus = terrain.bonus(side, kind, square);
            armies[own].placement += bonus.now;
            armies[own].prospects += bonus.prospect;
            if self.aims.vital[own] != kind.into() {
                armies[own].force += terrain.value(kind);
                if terrain.value(kind) > terrain.unit || self.aims.vital[other].is_empty() {
                    armies[own].pressure +=
                        nearness(terrain, terrain.spot(square), &armies[other].quarries);
                }
            }
        }
        armies
    }

    /// A piece that is buried or carried is out of play, but may come back.
    fn count_stowed(&self, terrain: &Terrain, position: &Position, armies: &mut [Army; 2]) {
        for square in position.board().squares().filter(|&square| !position.is_open(square)) {
            let top = position.piece(square);
            let buried = position.buried(square);
            let mut count = |piece: &Piece, eighths: i32| {
                let Some(side) = piece.side else { return };
                let army = &mut armies[side.index()];
                army.material += terrain.value(piece.kind) * eighths / 8;
                if self.aims.vital[side.index()].contains(piece.kind) {
                    army.placement -= HELPLESS * (8 - eighths) / 5;
                    army.quarries.push(terrain.spot(square));
                }
            };
            buried.iter().for_each(|piece| count(piece, 3));
            for carrier in top.iter().chain(buried) {
                for piece in &carrier.load {
                    count(piece, if piece.side == carrier.side { 5 } else { 2 });
                }
            }
        }
    }
}

/// How many steps nearer a spot is to the nearest quarry than it might be on a small board.
#[inline]
fn nearness(terrain: &Terrain, [file, rank]: [i32; 2], quarries: &[[i32; 2]]) -> i32 {
    let steps = quarries.iter().map(|quarry| (quarry[0] - file).abs() + (quarry[1] - rank).abs());
    steps.min().map_or(0, |steps| terrain.size()[1] - steps)
}

fn log2_16ths(number: u32) -> i32 {
    let whole = (number + 1).ilog2();
    (whole * 16 + (((number + 1) << 4) >> whole) - 16) as i32
}
