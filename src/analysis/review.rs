//! Sets each action of a game against the one that the engine prefers.

use crate::engine::{Choice, Engine, Limits, Player, Request, Score};
use crate::game::{Game, Turn};
use crate::host::thread::parallel::*;
use crate::kernel::{Action, Node, Result, Side};

/// The lead, in hundredths of the weakest piece, that is taken to make the odds of winning e to 1.
const SCALE: f64 = 300.0;

/// How much of its chance of winning an action threw away.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Slip {
    Inaccuracy,
    Mistake,
    Blunder,
}

/// One decision of a player's.
pub struct Review {
    /// The actions that came before it.
    pub ply: usize,
    pub before: Node,
    pub action: Action,
    /// How its side stands after it.
    pub score: Score,
    /// The engine's choice, if that is another and a better one.
    pub better: Option<(Action, Score)>,
}

/// Reviews a game on the current pool's threads. `progress` hears of each action that is done.
pub fn review(
    engine: &Engine,
    game: &Game,
    player: Player,
    progress: impl Fn() + Sync,
) -> Result<Vec<Review>> {
    let one = |(ply, &action): (usize, &Action)| {
        // A record may go on past a counted draw, and may hold null moves and waits.
        let before = game.node_at(ply)?.played_on();
        if before.turn() == Some(Turn::Chance)
            || before.is_clock(action)
            || !before.actions().contains(&action)
        {
            return Ok(None);
        }
        let request = Request::new(player, 0);
        let best = engine.assess(&before, action.side(), None, &request)?;
        let limits = Limits { depth: Some(best.depth), time: None };
        let played = match best.action == action {
            true => best.clone(),
            false => engine.assess(
                &before,
                action.side(),
                Some(action),
                &Request { limits, ..request },
            )?,
        };
        let Choice { score: Some(score), .. } = played else { return Ok(None) };
        let better =
            best.score.filter(|&it| chance(it) > chance(score)).map(|it| (best.action, it));
        Ok(Some(Review { ply, before, action, score, better }))
    };
    let reviews: Vec<Result<_>> =
        game.actions().par_iter().enumerate().map(one).inspect(|_| progress()).collect();
    reviews.into_iter().filter_map(Result::transpose).collect()
}

fn chance(score: Score) -> f64 {
    match score {
        Score::Lead(lead) => 1.0 / (1.0 + (-f64::from(lead) / SCALE).exp()),
        Score::Wins(_) => 1.0,
        Score::Loses(_) => 0.0,
    }
}

impl Review {
    pub fn slip(&self) -> Option<Slip> {
        match chance(self.better?.1) - chance(self.score) {
            0.25.. => Some(Slip::Blunder),
            0.15.. => Some(Slip::Mistake),
            0.08.. => Some(Slip::Inaccuracy),
            _ => None,
        }
    }

    /// The first side's chance of winning after it.
    pub fn first_sides_chance(&self) -> f64 {
        let is_first =
            self.before.position().board().team(Side::White).contains(self.action.side());
        if is_first { chance(self.score) } else { 1.0 - chance(self.score) }
    }
}
