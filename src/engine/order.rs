//! Which actions to try first.

use super::aims::Aims;
use super::terrain::Terrain;
use crate::kernel::{Action, Node, Square};

/// Ranks above this are for actions that seem to win material.
pub const GAINFUL: i32 = 1 << 24;
const REFUTING: i32 = GAINFUL - 1;
const MERITS: usize = 1 << 12;
/// Taking a vital piece may end the game.
const VITAL: i32 = 3000;

/// What a search learns about actions as it goes.
pub struct Order {
    /// By ply: the latest quiet actions that refuted the one before.
    refutations: Vec<[Option<Action>; 2]>,
    merits: Vec<i32>,
}

impl Order {
    pub fn new(plies: usize) -> Self {
        Self { refutations: vec![[None; 2]; plies + 1], merits: vec![0; MERITS] }
    }

    fn slot(action: Action) -> usize {
        let square = |square: Option<Square>| square.map_or(0, Square::index);
        let kind = action.kind().map_or(0, |kind| kind.index() * 2) + action.side().index();
        (square(action.to()) + square(action.from()) * 67 + kind * 1021) % MERITS
    }

    /// Higher ranks are tried first.
    #[inline]
    pub fn rank(&self, terrain: &Terrain, action: Action, gain: i32, ply: usize) -> i32 {
        if gain > 0 {
            return rank_gain(terrain, action, gain);
        }
        if self.refutations[ply].contains(&Some(action)) {
            return REFUTING;
        }
        let bonus = |square: Option<Square>| {
            let at = action.kind().zip(square);
            let bonus = at.map(|(kind, square)| terrain.bonus(action.side(), kind, square));
            bonus.map_or(0, |bonus| bonus.now + bonus.prospect / 2)
        };
        self.merits[Self::slot(action)] + bonus(action.to()) - bonus(action.from())
    }

    pub fn reward(&mut self, action: Action, depth: i32, ply: usize) {
        let latest = &mut self.refutations[ply];
        if latest[0] != Some(action) {
            *latest = [Some(action), latest[0]];
        }
        let merit = &mut self.merits[Self::slot(action)];
        *merit = (*merit + 16 * depth * depth).min(REFUTING / 2);
    }
}

/// The largest gain first, and by the least valuable piece.
#[inline]
pub fn rank_gain(terrain: &Terrain, action: Action, gain: i32) -> i32 {
    GAINFUL + (16 * gain - action.kind().map_or(0, |kind| terrain.value(kind))).max(1)
}

/// A guess at the material that an action wins, made without playing it.
#[inline]
pub fn gain(aims: &Aims, terrain: &Terrain, node: &Node, action: Action) -> i32 {
    let position = node.position();
    let prey = |square: Square| {
        let piece = position.piece(square).or_else(|| position.buried(square).last().cloned());
        piece.filter(|piece| piece.side != Some(action.side())).map_or(0, |piece| {
            let vital =
                aims.vital[position.next_opponent(action.side()).index()].contains(piece.kind);
            terrain.value(piece.kind).max(1) + if vital { VITAL } else { 0 }
        })
    };
    let taken = match (action.victim(), action.to()) {
        (Some(_), _) => node.victims(action).map(prey).sum(),
        // An effect of the script's own, aimed at a piece.
        (None, Some(target)) if !position.is_open(target) => prey(target) / 2,
        (None, Some(_)) => 0,
        // An effect with no target could be anything.
        (None, None) => action.partner().map_or(terrain.unit, prey),
    };
    let change = action.becomes().zip(action.kind());
    taken + change.map_or(0, |(new, old)| terrain.value(new) - terrain.value(old))
}

/// Takes the entry of highest rank out of a list. Most lists are left after a few.
#[inline]
pub fn take_best(list: &mut Vec<(i32, u32)>) -> Option<(i32, usize)> {
    let (place, _) = list.iter().enumerate().max_by_key(|(_, (rank, _))| *rank)?;
    let (rank, index) = list.swap_remove(place);
    Some((rank, index as usize))
}
