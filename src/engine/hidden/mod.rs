//! Choosing where something is hidden. The engine searches a sample of the positions that fit all
//! that its side has seen, and takes the action that does best over them.

mod belief;
mod mend;

use super::dice::Dice;
use super::memory::Kept;
use super::search::{self, Noise};
use super::{Choice, Engine, Limits, Player, Request, Score, dice, options};
use crate::host::Instant;
use crate::kernel::{Action, Fault, Node, Result, Side};
use crate::script::interrupt;
pub use belief::Belief;

/// The most positions that are searched for an action to propose.
const MAX_PROPOSERS: u64 = 8;
/// The fewest nodes that are worth spending on a proposal, and on trying one in another position.
const PROPOSAL_NODES: u64 = 300;
const TRIAL_NODES: u64 = 80;

struct Chooser<'a> {
    engine: &'a Engine,
    side: Side,
    request: &'a Request<'a>,
    noise: Noise,
    began: Instant,
    kept: &'a mut Kept,
    nodes: u64,
}

/// An action that was the best in some position of the sample.
struct Proposal {
    id: String,
    choice: Choice,
    /// By how much it fell short of the best proposal, summed over so many positions.
    regret: i64,
    trials: i64,
}

pub(super) fn choose(
    engine: &Engine,
    node: &Node,
    side: Side,
    request: &Request<'_>,
    loudness: i32,
    kept: &mut Kept,
) -> Result<Choice> {
    let (began, view) = (Instant::now(), node.seen_by(side)?);
    let mut dice = dice(&view, request);
    let ids = open_ids(node, &view, side, request, &mut dice)?;
    let first =
        ids.first().ok_or_else(|| Fault::new("this side has no action, and time cannot pass"))?;
    let attempt = |id: &str| node.attempt(id).ok_or_else(|| Fault::new("no attempt is left"));
    let unsearched = Choice::unsearched(attempt(first)?);
    if request.player == Player::Random || ids.len() == 1 {
        return Ok(unsearched);
    }
    let sample = Belief::update(&mut kept.belief, engine, node, side, request)?;
    kept.tools(engine, request);
    let noise = Noise { salt: dice.word(), loudness };
    let mut chooser = Chooser { engine, side, request, noise, began, kept, nodes: 0 };
    let mut proposals = chooser.propose(&sample, &ids)?;
    if proposals.len() > 1 {
        chooser.compare(&sample, &mut proposals)?;
    }
    let Some(best) = proposals.into_iter().min_by_key(|it| it.regret / it.trials.max(1)) else {
        return Ok(unsearched);
    };
    // The rest of its line was played with pieces that may not be there.
    let action = attempt(&best.id)?;
    Ok(Choice { action, line: vec![action], nodes: chooser.nodes, ..best.choice })
}

/// The ids of the actions or attempts to choose among, shuffled.
fn open_ids(
    node: &Node,
    view: &Node,
    side: Side,
    request: &Request<'_>,
    dice: &mut Dice,
) -> Result<Vec<String>> {
    let mut ids: Vec<String> = match request.only {
        [] if node.position().is_simultaneous() => {
            options(node, Some(side))?.into_iter().map(|it| node.id(it)).collect()
        }
        [] => view.playable().iter().map(|&it| view.id(it)).collect(),
        only => only.iter().map(|&it| node.id(it)).collect(),
    };
    ids.sort();
    dice.shuffle(&mut ids);
    Ok(ids)
}

impl Chooser<'_> {
    /// Spends half of the budget on finding the best action in each of a few positions.
    fn propose(&mut self, sample: &[Node], ids: &[String]) -> Result<Vec<Proposal>> {
        let wanted = (self.request.expected_nodes() / PROPOSAL_NODES / 2).clamp(1, MAX_PROPOSERS);
        let parts = if wanted == 1 { 1 } else { 2 * wanted.min(sample.len() as u64) };
        let nodes = self.request.max_nodes().div_ceil(parts.max(1));
        let time = self.request.max_time().map(|time| time / parts.max(1) as u32);
        let (mut proposals, mut searched) = (Vec::<Proposal>::new(), 0);
        for node in sample {
            let mut options = options(node, Some(self.side)).unwrap_or_default();
            options.retain(|&action| ids.contains(&node.id(action)));
            let Some(choice) = self.search(node, &options, nodes, time)? else { continue };
            let id = node.id(choice.action);
            // Where every action loses, the choice among them says little, so another position is tried.
            searched += u64::from(!matches!(choice.score, Some(Score::Loses(_))));
            let is_new = choice.score.is_some() && proposals.iter().all(|it| it.id != id);
            if is_new || proposals.is_empty() {
                proposals.push(Proposal { id, choice, regret: 0, trials: 0 });
            }
            if searched == wanted || self.is_spent() {
                break;
            }
        }
        Ok(proposals)
    }

    /// Spends the rest on trying each proposal in as many positions as that allows.
    fn compare(&mut self, sample: &[Node], proposals: &mut [Proposal]) -> Result<()> {
        let nodes = (self.nodes / (proposals.len() * sample.len()) as u64).max(TRIAL_NODES);
        for node in sample.iter().rev() {
            let mut chances = Vec::new();
            for proposal in &*proposals {
                // An attempt that would be refused costs nothing.
                let action = node.find(&proposal.id).filter(|it| node.actions().contains(it));
                let choice = self.search(node, action.as_slice(), nodes, None)?;
                chances.push(choice.and_then(|it| it.score).map(chance));
            }
            let best = chances.iter().flatten().max().copied().unwrap_or(0);
            for (proposal, chance) in proposals.iter_mut().zip(chances) {
                proposal.regret += chance.map_or(0, |chance| best - chance);
                proposal.trials += i64::from(chance.is_some());
            }
            if self.is_spent() {
                break;
            }
        }
        Ok(())
    }

    fn is_spent(&self) -> bool {
        let is_late = self.request.max_time().is_some_and(|all| self.began.elapsed() >= all);
        is_late || self.nodes >= self.request.max_nodes()
    }

    /// Gives `None` if there is no option, or if a rule fails. The position is only supposed, and a
    /// script need not cope with it.
    fn search(
        &mut self,
        node: &Node,
        options: &[Action],
        nodes: u64,
        time: Option<std::time::Duration>,
    ) -> Result<Option<Choice>> {
        if options.is_empty() {
            return Ok(None);
        }
        let left = self.request.max_time().map(|all| all.saturating_sub(self.began.elapsed()));
        let limits = Limits { time: time.into_iter().chain(left).min(), ..self.request.limits };
        let request = Request {
            player: Player::Nodes(nodes),
            limits,
            report: None,
            lines: 1,
            ..*self.request
        };
        let found =
            search::best(self.engine, node, self.side, options, &request, self.noise, self.kept);
        interrupt::check()?;
        Ok(found.ok().inspect(|choice| self.nodes += choice.nodes))
    }
}

/// A score as thousandths of the way from an even game to a won one.
fn chance(score: Score) -> i64 {
    match score {
        Score::Lead(lead) => 900 * i64::from(lead) / (i64::from(lead).abs() + 600),
        Score::Wins(plies) => 1000 - 10 * i64::from(plies.min(10)),
        Score::Loses(plies) => -1000 + 10 * i64::from(plies.min(10)),
    }
}
