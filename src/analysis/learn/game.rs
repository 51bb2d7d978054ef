//! What the games of a course have in common, and the games of its trial.

use super::jobs::Setup;
use crate::analysis::playtest::Plan;
use crate::engine::dice::Dice;
use crate::engine::network::has_two_teams;
use crate::engine::{Choice, Engine, Memory, Player, Request};
use crate::game::{Game, Turn};
use crate::kernel::{Board, Node, Outcome, Result, Scores, Side};
use crate::script::interrupt;

/// The decisions at the start of a trial's game that are made at random.
const OPENING: usize = 4;

/// One game that is about to be played.
pub struct TrainingGame<'a> {
    pub setup: &'a Setup,
    pub number: u64,
    pub dice: Dice,
}

impl<'a> TrainingGame<'a> {
    pub fn new(setup: &'a Setup, number: u64) -> Self {
        Self { setup, number, dice: Dice::new(setup.seed, number) }
    }

    pub fn start(&mut self) -> Result<Node> {
        Node::start(&self.setup.variant.rules, self.dice.word() >> 16)
    }

    /// The most actions that it may have.
    pub fn longest(&self) -> usize {
        Plan::usual_max_plies(self.setup.variant.rules.board()) as usize * 3 / 10
    }

    /// The next action, and whose choice it is. `ask` gets a side and a seed.
    pub fn decide(
        &mut self,
        node: &Node,
        ask: impl Fn(Side, u64) -> Result<Choice>,
    ) -> Result<(Side, Choice)> {
        interrupt::check()?;
        let (seed, is_race, sides) =
            (self.dice.word(), node.turn() == Some(Turn::Both), node.position().sides());
        let racer = is_race.then(|| sides.iter().nth(self.dice.below(sides.len()))).flatten();
        let first = racer.unwrap_or(node.position().flow().side);
        let (mut side, mut choice) = (first, ask(first, seed)?);
        // In real time the quickest side acts, and time passes when none wants to.
        while is_race && node.is_clock(choice.action) && sides.after(side) != first {
            side = sides.after(side);
            choice = ask(side, seed)?;
        }
        Ok((side, choice))
    }

    /// The points of the first engine. It has one team and the second has all the others, or the
    /// other way round if it `swaps`.
    pub fn duel(mut self, mut players: [(&Engine, Player); 2], swaps: bool) -> Result<Option<f32>> {
        let (mut game, memories) = (Game::new(self.start()?), [(); 2].map(|()| Memory::default()));
        let board = *self.setup.variant.rules.board();
        let seat = Side::ALL
            [if has_two_teams(&board) { 0 } else { self.number as usize % board.sides().len() }];
        let team = board.team(seat);
        players.rotate_left(swaps.into());
        for ply in 0..self.longest() {
            if self.setup.is_late() {
                return Ok(None);
            }
            let (_, choice) = self.decide(game.now(), |side, seed| {
                let index = usize::from(!team.contains(side));
                let (engine, player) = players[index];
                let request =
                    Request::new(if ply < OPENING { Player::Random } else { player }, seed);
                engine.choose(game.now(), &request.in_game(&game, side, &memories[index]))
            })?;
            game.play(choice.action)?;
            if let Some(outcome) = game.now().outcome() {
                let points = points(outcome, &board, seat);
                return Ok(Some(if swaps { 1.0 - points } else { points }));
            }
        }
        Ok(Some(0.5))
    }
}

/// The share of a side's team in the points that it and the best of the rest have.
pub fn points(outcome: Outcome, board: &Board, side: Side) -> f32 {
    let best = |ours: bool| {
        let scores = Side::ALL.into_iter().zip(outcome.scores.iter());
        scores
            .filter(|(it, _)| board.team(side).contains(*it) == ours)
            .map(|it| it.1)
            .max()
            .unwrap_or(0)
    };
    let lead = (best(true) - best(false)) as f32 / Scores::POINT as f32;
    0.5 + lead.clamp(-1.0, 1.0) / 2.0
}
