//! Plays for the engine and for chance.

use std::sync::Arc;

use super::play::spelt;
use super::{Mode, Prompt};
use crate::engine::{Choice, Engine, Player, Request};
use crate::kernel::{Action, Node, Result, Rules, Side, Turn};
use crate::script::interrupt;
use crate::view::text;

const USUAL_LEVEL: usize = 3;
/// Words that are ignored, as in `play against the computer as black at level 2`.
const FILLERS: [&str; 7] = ["computer", "engine", "against", "the", "as", "at", "level"];

pub struct Opponent {
    /// The user's side, if the engine answers for all others.
    user: Option<Side>,
    /// The strength that `play` chose.
    player: Option<Player>,
    engine: Option<(Arc<Rules>, Engine)>,
    /// The user has acted, and the engine or chance may be next.
    pub is_due: bool,
}

impl Opponent {
    pub fn plays(&self) -> bool {
        self.user.is_some()
    }
}

impl Default for Opponent {
    fn default() -> Self {
        Self { user: None, player: None, engine: None, is_due: true }
    }
}

impl Prompt {
    /// Reads a side and a strength. Both are optional, and they may come in either order.
    fn read_terms(&self, text: &str) -> Result<(Option<Side>, Option<Player>)> {
        let (mut side, mut player) = (None, None);
        for word in text.to_lowercase().split_whitespace().filter(|word| !FILLERS.contains(word)) {
            match (self.side_named(word), word.parse()) {
                (Ok(named), _) => side = Some(named),
                (_, Ok(level)) => player = Some(Player::level(level)?),
                _ => player = Some(word.parse()?),
            }
        }
        Ok((side, player))
    }

    /// The side that the user plays against the engine, or else the one that is to act.
    pub(super) fn own_side(&self) -> Side {
        self.opponent.user.unwrap_or(self.session.now().position().flow().side)
    }

    /// Whether the next action is played without the user's asking.
    pub(super) fn acts_by_itself(&self, node: &Node) -> bool {
        match node.turn() {
            Some(Turn::Chance) => self.screen().is_some() || self.opponent.user.is_some(),
            Some(Turn::Side(side)) => self.opponent.user.is_some_and(|user| user != side),
            _ => false,
        }
    }

    /// Plays one action for chance or the engine if it is due, and tells whether it did.
    pub fn respond(&mut self) -> Result<bool> {
        // A new action would discard those that changed rules no longer allow, which may yet
        // return.
        let is_halted = self.session.concession().is_some() || !self.session.set_aside().is_empty();
        if !std::mem::take(&mut self.opponent.is_due) || self.has_quit || is_halted {
            return Ok(false);
        }
        self.capturing(|prompt| {
            interrupt::check()?;
            let now = prompt.session.now();
            let is_race = now.turn() == Some(Turn::Both) && prompt.opponent.user.is_some();
            if !is_race && !prompt.acts_by_itself(now) {
                return Ok(false);
            }
            let action = prompt.choose(prompt.opponent.user.map(Side::other), None)?.action;
            // In real time the engine gets one action for each of the user's, and the user runs the
            // clock.
            if is_race && prompt.session.now().is_clock(action) {
                return Ok(false);
            }
            prompt.play_for_user(action)?;
            prompt.opponent.is_due = !is_race;
            Ok(true)
        })
    }

    fn choose(&mut self, side: Option<Side>, player: Option<Player>) -> Result<Choice> {
        self.session.check_not_over()?;
        if let Some(action) = self.session.chance() {
            return Ok(Choice { action, score: None, line: vec![action], nodes: 0, depth: 0 });
        }
        let (now, opponent) = (self.session.now(), &mut self.opponent);
        let known = opponent.engine.take().filter(|(rules, _)| Arc::ptr_eq(rules, now.rules()));
        // A test has to print the same on every machine, whatever has been learnt there.
        let new = if matches!(self.mode, Mode::Test) { Engine::new } else { Engine::load };
        let engine = known.map_or_else(|| new(now.rules()), |(_, engine)| Ok(engine))?;
        let (_, engine) = opponent.engine.insert((now.rules().clone(), engine));
        let player = player.or(opponent.player).map_or(Player::level(USUAL_LEVEL), Ok)?;
        let request = Request { side, ..Request::new(player, self.session.seed()) };
        let choice = engine.choose(now, &request);
        choice.map_err(|fault| crate::session::opening::situate(fault, self.session.game(), None))
    }

    fn play_for_user(&mut self, action: Action) -> Result<()> {
        let (now, ply) = (self.session.now(), self.session.ply());
        let who = if now.turn() == Some(Turn::Chance) { "chance" } else { "the engine" };
        let told = match self.screen() {
            Some(_) => format!("{who} plays {}", self.announced(now, action)),
            None if self.is_hidden(action) => "?".into(),
            None => now.id(action),
        };
        self.session.play(action)?;
        self.say(told);
        self.have_played(ply);
        Ok(())
    }

    pub(super) fn go(&mut self, terms: &str) -> Result<()> {
        let (side, player) = self.read_terms(terms)?;
        let action = self.choose(side, player)?.action;
        self.play_for_user(action)?;
        self.opponent.is_due = true;
        Ok(())
    }

    pub(super) fn suggest(&mut self, terms: &str) -> Result<()> {
        const SHOWN: usize = 6;
        let (side, player) = self.read_terms(terms)?;
        let side = side.or(self.opponent.user);
        let choice = self.choose(side, player.or(Player::level(USUAL_LEVEL + 1).ok()))?;
        let mut node = self.session.now().clone();
        if self.screen().is_none() {
            self.say(node.id(choice.action));
            return Ok(());
        }
        let mut line = Vec::new();
        for &action in choice.line.iter().take(SHOWN) {
            line.push(spelt(&node, action));
            node = node.play(action)?;
        }
        let score = choice.score.map(|score| format!(" ({score})")).unwrap_or_default();
        let rest = line.get(1..).filter(|rest| !rest.is_empty());
        let rest = rest.map(|rest| format!(", and then perhaps {}", rest.join(" ")));
        let best = text::bold(&spelt(self.session.now(), choice.action));
        self.said.push(format!("{best}{score}{}", rest.unwrap_or_default()));
        Ok(())
    }

    pub(super) fn take_side(&mut self, terms: &str) -> Result<()> {
        if terms == "off" {
            (self.opponent.user, self.viewer) = (None, None);
            self.hint("You play both sides.");
            return Ok(());
        }
        let (side, player) = self.read_terms(terms)?;
        let side = side.unwrap_or(self.own_side());
        (self.opponent.user, self.viewer) = (Some(side), Some(side));
        self.opponent.player = player.or(self.opponent.player);
        let rules = self.session.now().rules();
        (self.flipped, self.is_stale, self.opponent.is_due) =
            (rules.board().facing(side) == 180, true, true);
        let other = if rules.board().has_two_sides() {
            rules.side_name(side.other())
        } else {
            "the others"
        };
        let own = rules.side_name(side);
        self.hint(format!("You play {own}. The engine answers for {other}, until `play off`."));
        Ok(())
    }
}
