//! The first node of a game: its usual start, or a position that was set up by hand.

use std::sync::Arc;

use crate::kernel::{
    Fault, Flow, Node, Outcome, Piece, Position, Result, Rules, Side, Sides, Stage, State, effort,
    mix,
};

impl Node {
    /// Sets up the armies, and then runs the rules that rearrange them with the help of the seed.
    pub fn start(rules: &Arc<Rules>, seed: u64) -> Result<Self> {
        effort::reset();
        let board = *rules.board();
        let mut position = Position::empty(rules, board);
        for side in board.sides().iter() {
            for (square, kind) in rules.army(side).placed(&board, side) {
                if !position.is_open(square) {
                    let cause = format!("both armies have a piece on {}", board.coord(square));
                    return Err(Fault::new(cause).at(rules.army(side).place.clone()));
                }
                position.put(square, Piece::new(Some(side), kind))?;
            }
        }
        let effects = position.effects_mut();
        (effects.chance, effects.next) = (Some(seed), Some((Side::White, None)));
        position.run(rules, Stage::Setup, Side::White)?;
        board.sides().iter().try_for_each(|side| position.run(rules, Stage::Ready, side))?;
        let effects = position.effects_mut();
        effects.chance = None;
        effects.moved.clear();
        effects.taken.clear();
        Self::first(position)
    }

    /// A position that was read or set up by hand. It has no history. Where the rules say that a
    /// royal piece cannot have been left in check, no action captures it.
    pub fn new(mut position: Position) -> Result<Self> {
        let effects = position.effects_mut();
        let next = effects.next;
        effects.clear();
        effects.next = next;
        let mut node = Self::first(position)?;
        let spared = node.position().royals_left_in_check()?;
        if !spared.is_empty() {
            let whole = node.clone();
            node.retain(|action| !whole.victims(action).any(|it| spared.contains(&it)));
        }
        Ok(node)
    }
}

impl Position {
    /// For reading a position. The phase stays as it is.
    pub fn set_progress(&mut self, made: u16, left: u16, number: u32, outcome: Option<Outcome>) {
        self.flow = Flow { made, left: left.max(1), number, outcome, ..self.flow };
    }

    /// For reading a position.
    pub fn set_out(&mut self, sides: Sides) {
        self.flow.out = sides;
    }
}

impl State {
    /// A number below `bound`, from the game's seed.
    pub fn random(&mut self, bound: u64) -> Result<u64> {
        let state = self.effects_mut().chance.as_mut().ok_or_else(|| {
            Fault::new("the seed only decides the set-up")
                .with_help("for chance in play, declare a phase with `by: \"chance\"` and an action with `choices`")
        })?;
        *state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        Ok(((u128::from(mix(*state)) * u128::from(bound)) >> 64) as u64)
    }
}
