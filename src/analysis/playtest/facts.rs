//! What happened in one game.

use super::odds;
use crate::game::{Game, Turn};
use crate::kernel::{Action, Board, Body, Kind, Node, Position, Result, Side, Square};

pub struct Facts {
    pub plies: u64,
    /// Each action that a player chose.
    pub decisions: Vec<Decision>,
    /// By rule: how often it had an effect, or in how many positions it forbade something.
    pub rules: Vec<u64>,
    /// By side and piece: how many it had when play began.
    pub armies: Vec<Vec<u32>>,
}

pub struct Decision {
    pub side: Side,
    pub kind: Option<Kind>,
    pub board: Board,
    pub to: Option<Square>,
    pub options: u64,
    pub is_check: bool,
    /// The opponent's pieces that it took.
    pub taken: Vec<Kind>,
}

impl Facts {
    /// `counts` are those of the rules, if they are known.
    pub fn of(game: &Game, counts: Option<Vec<u64>>) -> Result<Self> {
        let rules = game.start().rules();
        let mut facts = Self {
            plies: game.actions().iter().filter(|&&it| !game.now().is_refusal(it)).count() as u64,
            decisions: Vec::new(),
            rules: vec![0; rules.iter().count()],
            armies: Vec::new(),
        };
        let restricts = |body: &Body| matches!(body, Body::Forbid(_) | Body::Compel(..));
        let is_restricted = counts.is_none() && rules.iter().any(|(_, rule)| restricts(&rule.body));
        facts.observe(game.start());
        game.replay(|before, action, after| {
            if before.is_refusal(action) {
                facts.observe(after);
                return Ok(());
            }
            if is_restricted {
                let mut refusing: Vec<_> = before.refusals()?.iter().map(|it| it.rule).collect();
                refusing.retain(|&rule| restricts(&rules.rule(rule).body));
                refusing.sort();
                refusing.dedup();
                refusing.iter().for_each(|rule| facts.rules[rule.index()] += 1);
            }
            if before.turn() != Some(Turn::Chance) && !before.is_clock(action) {
                facts.decisions.push(Decision::new(before, action, after)?);
            }
            facts.observe(after);
            Ok(())
        })?;
        Ok(Self { rules: counts.unwrap_or(facts.rules), ..facts })
    }

    fn observe(&mut self, node: &Node) {
        let position = node.position();
        position.effects().fired.iter().for_each(|rule| self.rules[rule.index()] += 1);
        if self.armies.is_empty() && !position.phase().is_interlude() {
            self.armies = odds::armies(position);
        }
    }
}

impl Decision {
    fn new(before: &Node, action: Action, after: &Node) -> Result<Self> {
        let (side, effects) = (action.side(), after.position().effects());
        let options =
            before.playable().iter().filter(|&&it| it.side() == side && !before.is_clock(it));
        let enemies = before.position().board().enemies(side);
        // The pieces that are cleared away between rounds are nobody's captures.
        let mut taken = match effects.set_aside {
            None => enemies
                .iter()
                .flat_map(|it| losses(before.position(), after.position(), it))
                .collect(),
            Some(_) => Vec::new(),
        };
        if taken.is_empty() {
            taken.extend(effects.victims.iter().map(|(_, piece)| piece.kind));
        }
        Ok(Self {
            side,
            kind: action.kind(),
            board: *before.position().board(),
            to: action.to().or(action.from()),
            options: options.count() as u64,
            is_check: after.position().gives_check(side)?,
            taken,
        })
    }
}

/// The pieces that a side no longer has anywhere, however a script did away with them.
fn losses(before: &Position, after: &Position, side: Side) -> Vec<Kind> {
    let count = |position: &Position, kind: Kind| {
        position.count_of(side, kind.into()) + position.in_hand(side, kind) as usize
    };
    let (mut lost, mut gained) = (Vec::new(), 0);
    for kind in before.rules().pieces().iter().map(|piece| piece.kind) {
        let (old, new) = (count(before, kind), count(after, kind));
        lost.extend(std::iter::repeat_n(kind, old.saturating_sub(new)));
        gained += new.saturating_sub(old);
    }
    // A piece that has become another is not lost.
    lost.truncate(lost.len().saturating_sub(gained));
    lost
}
