//! An action rule, with what the move generator needs to know about it.

use super::lines::Line;
use super::offer::Offer;
use crate::fault::Result;
use crate::kernel::board::{Side, Square};
use crate::kernel::effort;
use crate::kernel::referee::movegen::Context;
use crate::kernel::referee::rules::{
    ActionRule, Condition, Gait, Mover, Part, Phase, Reads, Region,
};
use crate::kernel::state::{Action, Contents, Kind, RuleId, Slot};

pub struct CompiledAction {
    pub rule: RuleId,
    /// Its place among the action rules.
    pub index: usize,
    /// The rule, folded.
    pub action_rule: ActionRule,
    /// The parts of its condition that are the same for all its actions in a position.
    pub position_condition: Condition,
    /// The other parts.
    pub action_condition: Condition,
    /// Where its targets have to be.
    pub aim: Region,
    /// Whether that depends on the piece that acts.
    pub aims_per_piece: bool,
    /// Whether a piece and a target say all about each of its actions.
    pub is_complete: bool,
    /// Whether the captures of its gait are in the attack tables.
    pub in_attack_table: bool,
    /// The piece marks of which an attacker needs one, or 0.
    pub attacker_marks: u64,
    /// Whether an attack needs no more than the table and `attacker_marks` say.
    pub attacks_unconditionally: bool,
    /// Whether its ids name the squares where it captures on the way.
    pub names_captures: bool,
    /// The rules that are asked before it and may offer the same move, which is then listed only once.
    pub rivals: Vec<usize>,
    /// One for each of its [kinds](Self::kinds).
    pub offers: Vec<Offer>,
    /// What remains of the condition of each rule that compels, for its quiet actions and for its
    /// captures, unless that rule does not cover it.
    pub compels: Vec<Option<[Condition; 2]>>,
    /// Whether each of those rules covers it, and all its actions fit.
    pub is_compelled: bool,
}

pub fn is_fixed(region: &Region) -> bool {
    Part::Region(region).is_fixed()
}

impl CompiledAction {
    pub fn new(rule: RuleId, index: usize, action_rule: ActionRule) -> Self {
        let ActionRule { mover, from, to, onto, gait, when, .. } = &action_rule;
        let is_of_action =
            |part: &Condition| Part::Condition(part).reads().intersects(Reads::ACTION);
        let (of_action, of_position): (Vec<_>, Vec<_>) =
            when.parts().iter().cloned().partition(is_of_action);
        let aim = to.iter().chain(onto).cloned().reduce(Region::and).unwrap_or(Region::All);
        let attacker_marks = match from {
            Region::Marked(mark) if let Slot::PieceMark(bits) = mark.get() => bits.mask(),
            _ => 0,
        };
        Self {
            rule,
            index,
            position_condition: Condition::all(of_position),
            action_condition: Condition::all(of_action),
            aims_per_piece: Part::Region(&aim).reads().intersects(Reads::ACTION | Reads::ATTACKS),
            in_attack_table: *mover == Mover::Own
                && gait.is_some()
                && action_rule.lands_plainly()
                && action_rule.gives_check(),
            attacks_unconditionally: (is_fixed(from) || attacker_marks != 0)
                && is_fixed(&aim)
                && when.constant() == Some(true),
            attacker_marks,
            is_complete: action_rule.goes_plainly() && !action_rule.captures_further(),
            names_captures: action_rule.chain.is_none()
                && !gait.iter().all(Gait::is_told_by_its_ends),
            rivals: Vec::new(),
            offers: Vec::new(),
            compels: Vec::new(),
            is_compelled: false,
            aim,
            action_rule,
        }
    }

    /// Whether it is a piece's own gait, which applies in every position. Such rules are asked first,
    /// so that of two rules with the same move, the one with no condition has it.
    pub fn is_standing(&self) -> bool {
        let ActionRule { mover, from, onto, gait, chain, phase, .. } = &self.action_rule;
        let is_aimed_by_action =
            chain.is_none() && Part::Region(&self.aim).reads().intersects(Reads::ACTION);
        (*mover == Mover::Own && gait.is_some() && onto.is_none())
            && *phase.text == *Phase::MAIN
            && is_fixed(from)
            && (is_fixed(&self.aim) || is_aimed_by_action)
            && self.position_condition.constant() == Some(true)
    }

    /// The kinds that it moves, or one that stands for none.
    pub fn kinds(&self) -> impl Iterator<Item = Kind> + use<> {
        let has_none = matches!(self.action_rule.mover, Mover::Player | Mover::Clock);
        self.action_rule
            .pieces
            .iter()
            .filter(move |_| !has_none)
            .chain(has_none.then_some(Kind::NONE))
    }

    /// One of its moves with a kind. A plan goes by which squares an action has, and not by where they are.
    pub(super) fn sample(&self, kind: Kind, captures: bool) -> Action {
        let any = Square::new(0);
        let from = if self.action_rule.starts_on_board() { any } else { Square::NONE };
        Action::new(self.index, Side::White, kind, from).going(any, captures)
    }

    /// Whether an earlier rule could offer one of its moves.
    pub fn is_rivalled_by(&self, earlier: &Self) -> bool {
        let (own, other) = (&self.action_rule, &earlier.action_rule);
        own.is_ordinary()
            && !(other.pieces & own.pieces).is_empty()
            && other.tag == own.tag
            && (other.mover == Mover::Hand) == (own.mover == Mover::Hand)
    }

    /// Whether the fixed parts of the rule let a piece stand on `from`.
    pub(super) fn may_start(&self, context: &Context<'_>, from: Square) -> Result<bool> {
        Ok(!is_fixed(&self.action_rule.from) || self.action_rule.from.contains(context, from)?)
    }

    /// Takes out the lines that the fixed parts of the rule do not allow.
    pub(super) fn aimed(&self, context: &Context<'_>, mut lines: Vec<Line>) -> Result<Vec<Line>> {
        effort::spend(lines.len())?;
        if is_fixed(&self.aim) {
            let aim = self.aim.squares(context)?;
            lines.retain(|line| aim.contains(line.to));
        }
        Ok(lines)
    }

    /// The lines of its gait. A target that `onto` names counts as empty, as nothing is captured there.
    pub(super) fn lines(
        &self,
        context: &Context<'_>,
        facing: Side,
        from: Square,
    ) -> Result<Vec<Line>> {
        let paths = self.action_rule.gait.as_ref().map_or(&[][..], |gait| &gait.paths);
        let mut lines = Line::all(context.position.board(), facing, from, paths)?;
        if facing == context.side {
            lines = self.aimed(context, lines)?;
        }
        for line in lines.iter_mut().filter(|_| self.action_rule.onto.is_some()) {
            let is_in_a_set = line.to != from && line.captures().next().is_none();
            line.ends = if is_in_a_set { Contents::EMPTY } else { Contents::ANY };
        }
        Ok(lines)
    }

    /// Whether one of its rivals could end a move from a square where one of these lines does.
    pub(super) fn may_repeat(
        &self,
        context: &Context<'_>,
        from: Square,
        lines: &[Line],
    ) -> Result<bool> {
        for rival in self.rivals.iter().map(|&it| &context.position.rules.sorted.actions[it]) {
            let ActionRule { mover, gait, onto, .. } = &rival.action_rule;
            if gait.is_none() || (*mover, self.action_rule.mover) != (Mover::Own, Mover::Own) {
                return Ok(true);
            }
            if rival.may_start(context, from)? {
                let others = rival.lines(context, context.side, from)?;
                effort::spend(lines.len() * others.len() / 8)?;
                let meets = |one: &Line, other: &Line| {
                    one.to == other.to && (onto.is_some() || one.ends.intersects(other.ends))
                };
                if lines.iter().any(|line| others.iter().any(|other| meets(line, other))) {
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }
}
