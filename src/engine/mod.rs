//! An opponent for any script: an alpha-beta search, with an evaluator that follows from the rules
//! or a network that has been learnt.

mod aims;
pub mod dice;
mod evaluate;
mod hidden;
mod history;
mod learnt;
mod memory;
pub mod network;
mod player;
mod request;
mod search;
mod shortcuts;
mod store;
mod table;
#[cfg(test)]
mod tests;

use std::sync::Arc;

use crate::game::Turn;
use crate::kernel::{Action, Board, Fault, Kind, Node, Position, Result, Rules, Side};
pub use aims::verdict;
use dice::Dice;
pub use evaluate::Evaluator;
pub use learnt::Learnt;
use memory::Kept;
pub use memory::Memory;
use network::Network;
pub use player::Player;
pub use request::{Choice, Limits, Report, Request, Score};
use search::Noise;
use shortcuts::{Shortcuts, WHOLE_LEAD};
pub use store::LearntFile;

/// What the engine has worked out about one game. Clones share it.
#[derive(Clone)]
pub struct Engine {
    evaluator: Arc<Evaluator>,
    shortcuts: Arc<Shortcuts>,
    network: Option<Arc<Network>>,
}

impl Engine {
    /// An engine that has learnt nothing.
    pub fn new(rules: &Arc<Rules>) -> Result<Self> {
        Evaluator::new(rules, true).map(Self::from_evaluator)
    }

    /// An engine with what `learn` has stored for these rules, if that has won its trial.
    pub fn load(rules: &Arc<Rules>) -> Result<Self> {
        let novice = Self::new(rules)?;
        let file = LearntFile::find(&novice)?;
        file.as_ref().and_then(LearntFile::used).map_or(Ok(novice.clone()), |it| novice.knowing(it))
    }

    /// An engine that ignores the script's hints and its guesses at the pieces' values.
    pub fn unaided(rules: &Arc<Rules>) -> Result<Self> {
        Evaluator::new(rules, false).map(Self::from_evaluator)
    }

    fn from_evaluator(evaluator: Evaluator) -> Self {
        let shortcuts = Shortcuts::of(&evaluator).into();
        Self { evaluator: evaluator.into(), shortcuts, network: None }
    }

    /// The same with `learnt` in place of whatever it has learnt. That may come from another game,
    /// and then serves as far as the names of its pieces and fields agree.
    pub fn knowing(&self, learnt: &Learnt) -> Result<Self> {
        Ok(self.with(Some(learnt.network(&self.evaluator)?.into())))
    }

    pub fn with(&self, network: Option<Arc<Network>>) -> Self {
        Self { network, ..self.clone() }
    }

    pub fn network(&self) -> Option<&Arc<Network>> {
        self.network.as_ref()
    }

    pub fn evaluator(&self) -> &Evaluator {
        &self.evaluator
    }

    /// What it takes a piece to be worth, in hundredths of the weakest.
    pub fn guess(&self, board: &Board, kind: Kind) -> i32 {
        let guesses = &self.evaluator.tables(board).guesses;
        guesses.value(kind) * 100 / guesses.unit
    }

    /// Whether a side loses with its last piece of a kind.
    pub fn needs(&self, side: Side, kind: Kind) -> bool {
        self.evaluator.aims.vital[side.index()].contains(kind)
    }

    /// Whether the search would take the evaluation of a node as it stands, if this action is best.
    pub fn is_quiet(&self, node: &Node, best: Action) -> Result<bool> {
        let tables = self.evaluator.tables(node.position().board());
        let gains = self.shortcuts.gain(&tables.guesses, node, best) > 0;
        Ok(!gains && !node.position().in_check(best.side())?)
    }

    /// Whether nothing has been captured for long, in a game that is won by capturing.
    pub fn is_stalled(&self, position: &Position) -> bool {
        let shortcuts = &self.shortcuts;
        shortcuts.exchanges && shortcuts.null_move && shortcuts.quiet_moves(position) > 30
    }

    /// The points of evaluation that a search's [lead](Score::Lead) stands for. The search lets a lead
    /// fade during quiet moves, which a network does not see, so it must not learn that too.
    pub fn points(&self, position: &Position, lead: i32) -> f32 {
        let unit = self.evaluator.tables(position.board()).guesses.unit;
        let kept = (WHOLE_LEAD - self.shortcuts.fading(position)) as f32 / WHOLE_LEAD as f32;
        lead as f32 * unit as f32 / 100.0 / kept
    }

    /// Picks one of the node's actions. For chance, it rolls.
    pub fn choose(&self, node: &Node, request: &Request<'_>) -> Result<Choice> {
        // A short search has so little to choose by that it would play the same game with every seed.
        let is_short = request.max_nodes() < 5000;
        self.decide(node, request, if is_short { Noise::MILD } else { Noise::SLIGHT })
    }

    /// As [`choose`](Self::choose), but any action may do that gives nothing away.
    pub fn improvise(&self, node: &Node, request: &Request<'_>) -> Result<Choice> {
        // Its scores would mislead the later searches.
        self.decide(node, &Request { memory: None, ..*request }, Noise::LOUD)
    }

    /// As [`choose`](Self::choose), but with all of the position in sight.
    pub fn choose_openly(&self, node: &Node, request: &Request<'_>) -> Result<Choice> {
        let side = chooser(node, request);
        let search = |kept: &mut Kept| self.search(node, side, request, Noise::SLIGHT, kept);
        Memory::lend(request, side.filter(|_| request.hash.is_none()), search)
    }

    /// Scores a side's best action, or `only` that one, with all of the position in sight.
    pub fn assess(
        &self,
        node: &Node,
        side: Side,
        only: Option<Action>,
        request: &Request<'_>,
    ) -> Result<Choice> {
        let options = only.map_or_else(|| options(node, Some(side)), |action| Ok(vec![action]))?;
        let search =
            |kept: &mut Kept| search::best(self, node, side, &options, request, Noise::NONE, kept);
        Memory::lend(request, Some(side), search)
    }

    /// Where something is hidden, the choice comes from the chooser's own views alone.
    fn decide(&self, node: &Node, request: &Request<'_>, loudness: i32) -> Result<Choice> {
        let (side, has_secrets) = (chooser(node, request), node.rules().has_secrets());
        let owner = side.filter(|_| has_secrets || request.hash.is_none());
        Memory::lend(request, owner, |kept| match side {
            Some(side) if has_secrets => hidden::choose(self, node, side, request, loudness, kept),
            _ => self.search(node, side, request, loudness, kept),
        })
    }

    fn search(
        &self,
        node: &Node,
        side: Option<Side>,
        request: &Request<'_>,
        loudness: i32,
        kept: &mut Kept,
    ) -> Result<Choice> {
        node.turn().ok_or_else(|| Fault::new("the game is over"))?;
        let (mut options, mut dice) = (options(node, side)?, dice(node, request));
        options.retain(|action| request.only.is_empty() || request.only.contains(action));
        dice.shuffle(&mut options);
        match (side, request.player, &options[..]) {
            (_, _, []) => Err(Fault::new("this side has no action, and time cannot pass")),
            (None, _, &[action, ..]) | (_, Player::Random, &[action, ..]) => {
                Ok(Choice::unsearched(action))
            }
            // Whoever asks for reports wants a score even for a forced action.
            (_, _, &[action]) if request.report.is_none() => Ok(Choice::unsearched(action)),
            (Some(side), ..) => {
                let noise = Noise { salt: dice.word(), loudness };
                search::best(self, node, side, &options, request, noise, kept)
            }
        }
    }
}

/// The side whose choice it is, unless that is left to chance or to the clock.
fn chooser(node: &Node, request: &Request<'_>) -> Option<Side> {
    match node.turn()? {
        Turn::Side(side) => Some(side),
        Turn::Chance => None,
        Turn::Both => request.side.or_else(|| any_actor(node, &mut dice(node, request))),
    }
}

fn dice(node: &Node, request: &Request<'_>) -> Dice {
    // The move number goes on when a round starts again, so the round is played differently.
    let number = u64::from(node.position().flow().number);
    Dice::new(request.seed, node.key().wrapping_add(number))
}

fn any_actor(node: &Node, dice: &mut Dice) -> Option<Side> {
    let actions = node.actions().iter().filter(|&&action| !node.is_clock(action));
    dice.pick(&actions.map(|action| action.side()).collect::<Vec<_>>())
}

/// The action that lets time pass: until something happens, if the game has such a one.
fn wait(node: &Node) -> Option<Action> {
    let clocks = node.actions().iter().copied().filter(|&action| node.is_clock(action));
    clocks.min_by_key(|&action| node.position().amount(action).is_some())
}

fn options(node: &Node, side: Option<Side>) -> Result<Vec<Action>> {
    let mut options = node.actions().to_vec();
    if node.position().is_simultaneous() {
        options.retain(|&action| Some(action.side()) == side && !node.is_clock(action));
        // Two sides that wait while time changes nothing would wait for ever.
        if let Some(wait) = wait(node)
            && (options.is_empty() || node.play(wait)?.position() != node.position())
        {
            options.push(wait);
        }
    }
    Ok(options)
}
