//! Finds puzzles in games that the engine plays against itself.

use std::collections::BTreeMap;
use std::num::NonZeroUsize;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use serde::{Deserialize, Serialize};

use super::Puzzle;
use crate::analysis::playtest::{Event, Fixture, Plan, Playtest, Version};
use crate::analysis::pool::{self, Job};
use crate::analysis::solve::{Horizon, obstacle};
use crate::game::Game;
use crate::kernel::{Fault, Node, Result, Rules};
use crate::notation::convert::convert;
use crate::notation::{fen, san};
use crate::record::{SavedGame, link};
use crate::script::Variant;
use crate::script::catalog::same_name;

/// The most nodes for one proof.
const PROOF: u64 = 3_000_000;
/// A game is searched from its end, where most wins are, until so many nodes are spent.
const GAME: u64 = 4_000_000;

/// What sort of puzzle is wanted.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Wish {
    /// The length of the shortest win.
    pub moves: u32,
    /// The letter or the name of a piece that the winner has to move, drop or promote to.
    pub piece: Option<String>,
    /// A rule without which the solution would fail, or would not be the only one.
    pub rule: Option<String>,
}

#[derive(Serialize, Deserialize)]
pub struct Hunt {
    /// Its second arm, if it has one, lacks the rule that is wished for.
    playtest: Playtest,
    moves: u32,
    /// An index into the rules' pieces.
    piece: Option<usize>,
}

/// Plays the game of this number, and searches it.
#[derive(Serialize, Deserialize)]
pub struct Search(u64);

/// A puzzle as a search sends it back.
#[derive(Serialize, Deserialize)]
pub struct Solution {
    game: u64,
    turns: u32,
    fen: String,
    line: Vec<String>,
}

/// A puzzle, as `--json` prints it.
#[derive(Serialize)]
pub struct Found {
    pub fen: String,
    pub turn: &'static str,
    pub moves: u32,
    /// The solution, against the longest defence.
    pub line: Vec<String>,
    pub san: Vec<String>,
    /// This holds the solution, and the link does not.
    pub pgn: String,
    pub link: String,
    #[serde(skip)]
    pub start: Node,
}

impl Job for Search {
    const NAME: &str = "puzzle";
    type Shared = Hunt;
    type Output = Option<Solution>;

    fn run(&self, hunt: &Hunt) -> Result<Option<Solution>> {
        let (_, game) = hunt.playtest.play(Fixture { game: self.0, ..Fixture::default() })?;
        // Some wins come only with the loser's reply, as when a piece has to survive it. They take
        // longer to prove, so they are looked for only in a game that has ended so.
        let winner = game.now().outcome().and_then(|outcome| outcome.winner());
        let is_late = winner.zip(game.actions().last()).is_some_and(|(it, last)| last.side() != it);
        let (turns, mut spent) = (2 * hunt.moves - u32::from(!is_late), 0);
        for ply in (hunt.playtest.plan.moves.len()..game.actions().len()).rev() {
            let (solved, nodes) = hunt.examine(&game.node_at(ply)?, turns)?;
            if let Some(solved) = solved {
                let fen = fen::write(solved.start().position())?;
                return Ok(Some(Solution { game: self.0, turns, fen, line: solved.ids()? }));
            }
            spent += nodes;
            if spent > GAME {
                break;
            }
        }
        Ok(None)
    }

    fn receive(_: &Hunt, json: &str) -> Result<Option<Solution>> {
        Ok(serde_json::from_str(json).expect("a worker has just written it"))
    }
}

impl Hunt {
    pub const USUAL_COUNT: NonZeroUsize = NonZeroUsize::new(5).unwrap();
    pub const USUAL_GAMES: u64 = 500;

    pub fn new(variant: &Variant, plan: Plan, wish: &Wish) -> Result<Self> {
        if let Some(reason) = obstacle(&variant.rules) {
            return Err(Fault::new(format!("no puzzle can be proved in this game, as {reason}")));
        }
        if !(1..=Puzzle::MAX_MOVES).contains(&wish.moves) {
            return Err(Fault::new(format!("a puzzle has 1 to {} moves", Puzzle::MAX_MOVES)));
        }
        let mut versions = vec![Version::plain(variant)];
        versions.extend(wish.rule.as_ref().map(|rule| versions[0].without(rule)).transpose()?);
        let piece = wish.piece.as_ref().map(|it| piece_named(&variant.rules, it)).transpose()?;
        Ok(Self { playtest: Playtest::comparing(plan, versions), moves: wish.moves, piece })
    }

    /// The first `count` puzzles in so many `games`, one from each at most, with links for the page
    /// at `studio`. After a failure or an interrupt, it gives those found so far as well.
    pub async fn run(
        &self,
        (count, games): (NonZeroUsize, u64),
        studio: &str,
        listen: &mut (impl FnMut(Event<'_>) -> Result<()> + Send),
    ) -> Result<(Vec<Found>, Result<()>)> {
        listen(Event::Stage(games as usize, "games at most"))?;
        let (mut found, tally) = (BTreeMap::<String, (u64, Found)>::new(), AtomicUsize::new(0));
        // The games start in order, so the first puzzles are the same on any number of cores.
        let searches = (1..=games).take_while(|_| tally.load(Relaxed) < count.get()).map(Search);
        let take = |solution: Option<Solution>| {
            if let Some(new) = solution
                && found.get(&new.fen).is_none_or(|&(old, _)| new.game < old)
            {
                found.insert(new.fen.clone(), (new.game, self.pose(new, studio)?));
                tally.store(found.len(), Relaxed);
            }
            listen(Event::Searched)
        };
        let ran = pool::run(self, searches, take).await;
        let mut found = Vec::from_iter(found.into_values());
        found.sort_by_key(|&(game, _)| game);
        Ok((found.into_iter().take(count.get()).map(|(_, puzzle)| puzzle).collect(), ran))
    }

    /// The solution, if this is a puzzle of the right sort, and the nodes that were spent.
    fn examine(&self, node: &Node, turns: u32) -> Result<(Option<Game>, u64)> {
        if node.actions().len() < 2 || node.position().phase().is_interlude() {
            return Ok((None, 0));
        }
        let (line, nodes) = Horizon { attacker: node.position().flow().side, turns }.line(
            node,
            node.actions(),
            PROOF,
        )?;
        // A line of fewer actions than this is a shorter win.
        if line.len() < 2 * self.moves as usize - 1 {
            return Ok((None, nodes));
        }
        // A friend gets the position without its history, so it is proved without.
        let start = fen::read(node.rules(), &fen::write(node.position())?)?;
        let Some(solved) = solve(start, turns)? else { return Ok((None, 2 * nodes)) };
        let is_wanted =
            self.uses_piece(&solved) && self.needs_rule(Puzzle { game: &solved, turns })?;
        Ok((is_wanted.then_some(solved), 2 * nodes))
    }

    fn uses_piece(&self, solved: &Game) -> bool {
        let Some(index) = self.piece else { return true };
        let (start, kind) = (solved.start(), solved.start().rules().pieces()[index].kind);
        let mut own =
            solved.actions().iter().filter(|it| it.side() == start.position().flow().side);
        own.any(|action| [action.kind(), action.becomes()].contains(&Some(kind)))
    }

    /// Whether the solution fails without the rule, or has a rival.
    fn needs_rule(&self, solved: Puzzle<'_>) -> Result<bool> {
        let Some(other) = self.playtest.variants.get(1) else { return Ok(true) };
        let mut node = Node::new(convert(solved.game.start().position(), &other.rules)?)?;
        for (ply, id) in solved.game.ids()?.iter().enumerate() {
            let action = node.find(id).filter(|_| node.outcome().is_none());
            let Some(action) = action else { return Ok(true) };
            if action.side() == solved.solver() {
                // A proof that runs out of nodes shows nothing.
                let Some(keys) = solved.horizon_at(ply)?.keys(&node, PROOF)? else { break };
                if keys.iter().map(|key| key.action).ne([action]) {
                    return Ok(true);
                }
            }
            node = node.play(action)?;
        }
        Ok(false)
    }

    fn pose(&self, Solution { turns, fen, line, .. }: Solution, studio: &str) -> Result<Found> {
        let variant = &self.playtest.variants[0];
        let (mut game, mut written) = (Game::new(fen::read(&variant.rules, &fen)?), Vec::new());
        for id in &line {
            let action = game.now().find(id).expect("the search has played it");
            written.push(san::write(game.now(), action)?);
            game.play(action)?;
        }
        let puzzle = Puzzle { game: &game, turns };
        let (posed, start) = (puzzle.posed(variant), game.start().clone());
        Ok(Found {
            turn: start.position().board().side_id(puzzle.solver()),
            moves: self.moves,
            link: link::write(&posed, studio)?,
            pgn: SavedGame { game, ..posed }.to_pgn()?,
            san: written,
            fen,
            line,
            start,
        })
    }
}

/// Plays a puzzle through, as long as the solver has just one way to win, and no move to spare.
fn solve(start: Node, turns: u32) -> Result<Option<Game>> {
    let mut game = Game::new(start);
    while game.now().outcome().is_none() {
        let (now, horizon) = (game.now(), Puzzle { game: &game, turns }.horizon()?);
        let action = match now.position().flow().side == horizon.attacker {
            true => match horizon.keys(now, PROOF)?.as_deref() {
                Some([key]) if key.moves == horizon.moves() => Some(key.action),
                _ => None,
            },
            false => horizon.line(now, now.actions(), PROOF)?.0.first().copied(),
        };
        let Some(action) = action else { return Ok(None) };
        game.play(action)?;
    }
    Ok(Puzzle { game: &game, turns }.is_solved().then_some(game))
}

fn piece_named(rules: &Rules, name: &str) -> Result<usize> {
    let pieces = rules.pieces();
    let by_letter =
        pieces.iter().position(|it| it.kind.to_string().eq_ignore_ascii_case(name.trim()));
    (by_letter.or_else(|| pieces.iter().position(|it| same_name(&it.name, name))))
        .ok_or_else(|| Fault::unknown("piece", name, pieces.iter().map(|it| &it.name)))
}
