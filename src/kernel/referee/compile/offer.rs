//! Which of a rule's moves with one kind of piece are legal with no question asked.
//!
//! For a pawn of chess, the only doubtful targets are those on the last rank, where it promotes. For a
//! pawn that is dropped in shogi, the targets on a file with another pawn are not even possible.

use super::action::{CompiledAction, is_fixed};
use super::bounds::Bound;
use super::plan::Plan;
use super::rulebook::Rules;
use super::side_effects::SideEffects;
use crate::kernel::referee::rules::{Condition, Edit, Point, Region};
use crate::kernel::state::{Action, Contents, Kind};

#[derive(Clone)]
pub struct Offer {
    pub kind: Kind,
    /// The targets outside which the rules allow no quiet move.
    pub possible: Region,
    /// For quiet moves and for captures: the targets on which the rules have to be asked about each.
    /// The second is fixed, as captures are too few for a region to be worth working out.
    pub doubtful: [Region; 2],
    /// The origins from which they have to be asked about every move.
    pub doubtful_origins: Region,
    /// Whether the piece may not end up on its target.
    pub relocates: bool,
    /// If it then goes on from there to a square that the board decides, the relation that leads to it.
    pub relocation: Option<usize>,
    /// Whether a move that the masks for check rule out is illegal in every form.
    pub heeds_check: bool,
}

impl Offer {
    pub fn new(rules: &Rules, compiled: &CompiledAction, kind: Kind) -> Self {
        let rule = &compiled.action_rule;
        let samples = [false, true].map(|captures| compiled.sample(kind, captures));
        let plans = samples.map(|it| rules.plan(it));
        let [mut quiet, mut capture] = [(plans[0], true), (plans[1], false)]
            .map(|(plan, is_quiet)| doubts(compiled, plan, is_quiet));
        let mut possible = possible(compiled, plans[0]);
        if rule.onto.is_none() && rule.gait.iter().any(|gait| !gait.ends_on(Contents::EMPTY)) {
            (quiet, possible) = (Bound::NONE, Bound::EVERY);
        }
        if rule.chain.is_some() || !capture.origins.is_nowhere() || !is_fixed(&capture.targets) {
            capture = Bound::EVERY;
        }
        let (mut doubtful, doubtful_origins) = ([quiet.targets, capture.targets], quiet.origins);
        if !rule.starts_on_board() && !doubtful_origins.is_nowhere() {
            doubtful[0] = Region::All;
        }
        Self {
            kind,
            possible: possible.into_targets(),
            doubtful,
            doubtful_origins,
            relocates: plans[0].side_effects == SideEffects::Relocates,
            relocation: relocation(plans[0]).filter(|_| rule.is_ordinary()),
            heeds_check: compiled.is_complete
                && samples.into_iter().all(|it| heeds_check(rules, it)),
        }
    }

    pub fn regions(&mut self) -> impl Iterator<Item = &mut Region> {
        self.doubtful.iter_mut().chain([&mut self.possible, &mut self.doubtful_origins])
    }
}

fn relocation(plan: &Plan) -> Option<usize> {
    let edits = plan.triggers.iter().map(|(_, trigger)| &*trigger.then);
    match edits.filter(|it| SideEffects::of(it, 0) == SideEffects::Relocates).collect::<Vec<_>>()[..]
    {
        [Edit::Send(regions)] if let [Region::Mapped(start, index)] = regions[1].factors()[..] => {
            (**start == Region::Point(Point::Origin)).then_some(*index)
        }
        _ => None,
    }
}

fn has_one_form(compiled: &CompiledAction, plan: &Plan) -> bool {
    compiled.is_complete && plan.transforms.is_empty() && plan.variations.is_empty()
}

fn heeds_check(rules: &Rules, action: Action) -> bool {
    let plan = rules.plan(action);
    let may_change = action.becomes().is_none() && !plan.transforms.is_empty();
    (plan.side_effects == SideEffects::None && plan.variations.is_empty())
        && plan.forbids.iter().any(|it| matches!(it.when, Condition::Exposes(_)))
        && (!may_change || heeds_check(rules, action.becoming(action.kind)))
}

/// The moves of a plan that a rule could refuse or change, apart from those that the masks for check hold.
fn doubts(compiled: &CompiledAction, plan: &Plan, is_quiet: bool) -> Bound {
    if !compiled.action_rule.goes_plainly() {
        return Bound::EVERY;
    }
    // What `possible` leaves out in full need not be doubted.
    let is_settled = |when| is_quiet && has_one_form(compiled, plan) && Bound::is_exact(when);
    let forbids = plan.forbids_if_safe.iter().map(|it| &it.when).filter(|&it| !is_settled(it));
    let changes = plan.transforms.iter().flat_map(|(_, it)| [&it.may, &it.must]);
    let variations = plan.variations.iter().map(|variation| &variation.when);
    (forbids.chain(changes).chain(variations).map(|when| Bound::of(when, true)))
        .chain(compiled.action_rule.also_takes.iter().map(Bound::taking))
        .fold(Bound::of(&plan.when, false), Bound::or)
}

/// The moves of a plan that the rules could allow.
fn possible(compiled: &CompiledAction, plan: &Plan) -> Bound {
    let rule = &compiled.action_rule;
    // Each of these can lead to an action that another plan is for.
    if !compiled.is_complete {
        return rule
            .takes
            .as_ref()
            .filter(|_| rule.chain.is_none() && rule.partner.is_none())
            .map_or(Bound::EVERY, Bound::taking);
    }
    let forbids = plan.forbids.iter().filter(|_| has_one_form(compiled, plan));
    let bounds = forbids.map(|it| Bound::of(&it.when, false)).chain([Bound::of(&plan.when, true)]);
    bounds.map(|it| Bound::to(it.into_targets())).fold(Bound::EVERY, Bound::and)
}
