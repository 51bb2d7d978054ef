//! A particle filter: a sample of the positions that fit all that one side has seen.
//!
//! Each particle follows the game from a start of its own. It repeats the side's actions, guesses
//! the others', and is dropped when its view differs from the side's. The true game serves only to
//! make those views.

use std::cmp::Reverse;

use super::mend::mend;
use crate::engine::dice::Dice;
use crate::engine::{Engine, Request};
use crate::game::Turn;
use crate::kernel::{Action, Node, Position, Result, Side};
use crate::script::interrupt;

const MAX_PARTICLES: u64 = 64;
/// How many actions are tried, for each particle that is wanted.
const TRIES: usize = 10;

pub struct Belief {
    side: Side,
    seed: u64,
    /// The true game so far.
    start: Position,
    actions: Vec<Action>,
    now: Node,
    particles: Vec<Node>,
}

impl Belief {
    /// The particles for a node. `kept` is gone on from if it has followed the same game.
    pub fn update(
        kept: &mut Option<Self>,
        engine: &Engine,
        node: &Node,
        side: Side,
        request: &Request<'_>,
    ) -> Result<Vec<Node>> {
        let wanted = (request.expected_nodes() / 250).clamp(4, MAX_PARTICLES) as usize;
        let game = request.game.filter(|game| game.now().position() == node.position());
        let (start, actions) = game.map_or((node, &[][..]), |it| (it.start(), it.actions()));
        let goes_on = |it: &Self| it.start == *start.position() && actions.starts_with(&it.actions);
        let mut belief = match kept.take().filter(goes_on) {
            Some(belief) => belief,
            None => Self::new(engine, start, side, request.seed, wanted)?,
        };
        for &action in &actions[belief.actions.len()..] {
            interrupt::check()?;
            belief.follow(engine, action, wanted)?;
        }
        Ok(kept.insert(belief).particles.clone())
    }

    /// Each particle has a set-up of its own, mended if the game began from another position.
    fn new(engine: &Engine, start: &Node, side: Side, seed: u64, wanted: usize) -> Result<Self> {
        let (view, mut dice) = (start.position().seen_by(side)?, Dice::new(seed, u64::MAX));
        let mut particles = Vec::new();
        for _ in 0..wanted {
            let Ok(usual) = Node::start(start.rules(), dice.word() >> 16) else { continue };
            particles.extend(match fits(&usual, &view, side) {
                true => Some(usual),
                false => mend(engine, &view, side, usual.position(), true, &mut dice),
            });
        }
        let (now, start) = (start.clone(), start.position().clone());
        Ok(Self { side, seed, start, actions: Vec::new(), now, particles })
    }

    fn follow(&mut self, engine: &Engine, action: Action, wanted: usize) -> Result<()> {
        let is_own = action.side() == self.side && self.now.turn() != Some(Turn::Chance);
        let (next, mut dice) =
            (self.now.play(action)?, Dice::new(!self.seed, self.actions.len() as u64));
        let view = next.position().seen_by(self.side)?;
        // A refusal of another's attempt changes nothing that a particle could show.
        if is_own || next.position() != self.now.position() {
            let id = is_own.then(|| self.now.id(action));
            let options = |particle: &Node| match &id {
                Some(id) => particle.find(id).into_iter().collect(),
                None => likely_actions(engine, particle, self.side, &mut dice),
            };
            let options: Vec<Vec<Action>> = self.particles.iter().map(options).collect();
            let (mut fitting, mut misfits) = self.children(&options, &view, wanted);
            if fitting.len() < wanted.div_ceil(4) {
                misfits.extend(self.particles.iter().cloned());
                let mended =
                    |it: &Node| mend(engine, &view, self.side, it.position(), is_own, &mut dice);
                fitting.extend(misfits.iter().filter_map(mended).take(wanted / 2));
            }
            if fitting.is_empty() {
                fitting = Self::new(engine, &next, self.side, dice.word(), wanted)?.particles;
            }
            self.particles = fitting;
        }
        self.actions.push(action);
        self.now = next;
        Ok(())
    }

    /// Tries each particle's first option, then each one's second, and so on. Gives the children
    /// that fit the view, and some that do not.
    fn children(
        &self,
        options: &[Vec<Action>],
        view: &Position,
        wanted: usize,
    ) -> (Vec<Node>, Vec<Node>) {
        let (mut fitting, mut misfits) = (Vec::new(), Vec::new());
        let rounds = 0..options.iter().map(Vec::len).max().unwrap_or(0);
        let tries = rounds.flat_map(|round| {
            let options = self.particles.iter().zip(options);
            options.filter_map(move |(particle, options)| Some((particle, *options.get(round)?)))
        });
        for (particle, action) in tries.take(TRIES * wanted.max(8)) {
            let Ok(child) = particle.play(action).map(Node::played_on) else { continue };
            match fits(&child, view, self.side) {
                true => fitting.push(child),
                false if misfits.len() < wanted && child.outcome().is_none() => misfits.push(child),
                false => {}
            }
            if fitting.len() == wanted {
                break;
            }
        }
        (fitting, misfits)
    }
}

/// The actions that others could take in a particle. Those that improve a piece tend to come first.
fn likely_actions(engine: &Engine, particle: &Node, side: Side, dice: &mut Dice) -> Vec<Action> {
    let guesses = &engine.evaluator.tables(particle.position().board()).guesses;
    let mut actions = particle.actions().to_vec();
    let is_chance = particle.turn() == Some(Turn::Chance);
    actions.retain(|&it| is_chance || it.side() != side || particle.is_clock(it));
    actions.sort_by_cached_key(|action| {
        let worth = |square: Option<_>| Some(guesses.worth(action.side(), action.kind()?, square?));
        let step = worth(action.to()).zip(worth(action.from())).map_or(0, |(to, from)| to - from);
        Reverse(step + dice.below(100) as i32)
    });
    actions
}

fn fits(particle: &Node, view: &Position, side: Side) -> bool {
    let position = particle.position();
    let is_same = |seen: Position| {
        let [heard, told] = [&seen, view].map(|it| it.effects().messages.iter().map(|it| &it.text));
        seen == *view
            && heard.eq(told)
            && view.board().squares().all(|it| seen.is_unseen(it) == view.is_unseen(it))
    };
    // This much is quick to tell.
    let may_fit = particle.outcome().is_none()
        && position.board() == view.board()
        && view.pieces().all(|(square, owner, _)| position.occupant(square).side() == owner);
    may_fit && position.seen_by(side).is_ok_and(is_same)
}
