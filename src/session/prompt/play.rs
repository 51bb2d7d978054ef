//! Playing, and asking about the rules.

use std::time::Duration;

use super::input::unquoted;
use super::words::number;
use super::{ExternalCommand, Prompt};
use crate::analysis::perft::perft;
use crate::host::Instant;
use crate::host::thread::in_pool;
use crate::kernel::{Action, Fault, Node, Position, Result, Squares};
use crate::notation::san;
use crate::session::history::spell;
use crate::session::messages::heard;
use crate::session::why::{self, Detail};
use crate::session::{Session, Sight, Viewer, find, situate_within};
use crate::view::text::{self, Screen};

/// A page has no Ctrl-C, and its game waits for each line. So no line takes much longer than this.
const PAGE_PATIENCE: Duration = Duration::from_secs(5);

/// The squares that the last action touched, or that its messages name.
pub fn last_squares(position: &Position) -> Squares {
    let (effects, mut squares) = (position.effects(), Squares::default());
    let named = effects.action.iter().flat_map(|action| [action.from(), action.to()]).flatten();
    let told = effects.messages.iter().flat_map(|message| message.squares.iter());
    named
        .chain(effects.moved.iter().copied())
        .chain(told)
        .for_each(|square| squares.insert(square));
    squares
}

/// An action as a person reads it.
pub fn spelt(node: &Node, action: Action) -> String {
    spell(node, action, Sight::All)
}

/// Reads one of the viewer's actions or attempts. While something is hidden, an error gives no reason.
fn read(session: &Session, viewer: Viewer, text: &str) -> Result<Action> {
    let action = match session.knowledge(viewer) {
        Sight::All => {
            session.read(text).or_else(|it| san::read_refusal(session.now(), text).ok_or(it))?
        }
        sight => {
            let seen = sight.of(session.now())?;
            let action = match san::read(&seen, text) {
                Err(san::Error::Ambiguous(fault)) => return Err(fault),
                read => read.ok().filter(|action| seen.actions().contains(action)),
            };
            action
                .and_then(|it| session.now().attempt(&seen.id(it)))
                .ok_or_else(|| unlisted(&seen))?
        }
    };
    session.check_actor(viewer, action)?;
    session.check_solves(action).map(|()| action)
}

/// All that a side is told of an action which its view does not list.
pub fn unlisted(node: &Node) -> Fault {
    Fault::new(match node.position().phase().attempts.is_some() {
        true => "you cannot try that now, or have tried it already",
        false => "that is not one of your legal actions now",
    })
}

impl Prompt {
    /// The line under the board, which gives the last action and the state of the game.
    pub(super) fn caption(&self) -> String {
        let game = self.session.game();
        let last = game.actions().split_last().and_then(|(&action, rest)| {
            Some(self.numbered(&game.node_at(rest.len()).ok()?, action))
        });
        let status = Some(text::bold(&self.status()));
        let parts = [last, status, self.clock_faces(), self.session.proposal_text()];
        parts.into_iter().flatten().collect::<Vec<_>>().join("   ")
    }

    /// Each ending that a rule has set aside since `ply`, with the position in which it was reached.
    fn set_aside_since(&self, ply: usize, screen: Screen) -> Result<Vec<String>> {
        let game = self.session.game();
        let (mut before, mut shown) = (game.node_at(ply)?, Vec::new());
        for &action in &game.actions()[ply..] {
            let after = before.play(action)?;
            let seen = self.sight().of(&after)?;
            if let Some(((_, reached), told)) = seen.set_aside().zip(text::set_aside(&seen)) {
                let board = text::painted(reached, &last_squares(reached), screen);
                let last = format!("{}   ", self.numbered(&before, action));
                let told = text::wrapped(&last, told.split(' '), 0, screen.columns);
                shown.push(format!("{board}\n{}\n", text::bold(&told)));
            }
            before = after;
        }
        Ok(shown)
    }

    pub(super) fn play_all(&mut self, texts: &[String]) -> Result<()> {
        let (ply, viewer) = (self.session.ply(), self.viewer());
        // A line that fails is taken back, after its error has told whether the attempt was legal.
        let has_attempts =
            self.session.now().rules().phases().iter().any(|it| it.attempts.is_some());
        if texts.len() > 1 && has_attempts && self.knowledge() != Sight::All {
            return Err(
                Fault::new("in this game a line has one action").with_help("none was played")
            );
        }
        let played = self.session.atomically(|session| {
            texts.iter().try_for_each(|text| session.play(read(session, viewer, text)?))
        });
        if let ([text], Err(_)) = (texts, &played)
            && let Err(san::Error::Illegal(_)) = san::read(self.session.now(), text)
        {
            self.trail.push(format!("expect illegal {text}"));
        }
        played.map_err(|fault| match texts.len() {
            1 => fault,
            _ => fault.with_note("none of the line's actions was played"),
        })?;
        self.have_played(ply);
        self.is_reply_due = true;
        Ok(())
    }

    /// Records the actions that were played since `ply`, and reports any ending that they reached.
    pub(super) fn have_played(&mut self, ply: usize) {
        self.trail.push(self.session.played()[ply..].join(" "));
        (self.is_stale, self.awaited) = (true, None);
        match self.screen() {
            _ if self.viewer().is_page() => {}
            // These actions have just been played, so replaying them can fail only on Ctrl-C.
            Some(screen) => self.said.extend(self.set_aside_since(ply, screen).unwrap_or_default()),
            None => {
                self.said.extend(self.messages_since(ply).unwrap_or_default());
                if self.session.outcome().is_some() {
                    self.say(self.session.status());
                }
            }
        }
    }

    fn messages_since(&self, ply: usize) -> Result<Vec<String>> {
        let game = self.session.game();
        let (mut node, mut texts) = (game.node_at(ply)?, Vec::new());
        for &action in &game.actions()[ply..] {
            node = node.play(action)?;
            texts.extend(heard(&node, self.sight()));
        }
        Ok(texts)
    }

    pub(super) fn board(&mut self, _: &str) -> Result<()> {
        self.show_board(None);
        Ok(())
    }

    pub(super) fn flip(&mut self, _: &str) -> Result<()> {
        (self.flipped, self.is_stale) = (!self.flipped, true);
        self.external_command = self.viewer().is_page().then_some(ExternalCommand::Flip);
        Ok(())
    }

    pub(super) fn moves(&mut self, _: &str) -> Result<()> {
        let (mut lines, mut words, mut last) = (Vec::new(), Vec::new(), None);
        let (columns, is_person) = (self.columns(), self.screen().is_some());
        self.session.game().replay(|before, action, after| {
            let number = before.position().flow().number;
            let word = match last.replace(number) == Some(number) {
                true => self.spelt(before, action),
                false => self.numbered(before, action),
            };
            words.push(if is_person { word } else { san::without_remark(before, action, &word) });
            let mut told = heard(after, self.sight());
            told.retain(|_| !before.is_refusal(action));
            told.extend(text::set_aside(after));
            if is_person && !told.is_empty() {
                let told = told.join("; ");
                lines.push(text::wrapped("", words.drain(..), 0, columns));
                lines.push(text::bold(&text::wrapped("  ", told.split(' '), 2, columns)));
                last = None;
            }
            Ok(())
        })?;
        lines.extend((!words.is_empty()).then(|| text::wrapped("", words, 0, columns)));
        if lines.is_empty() {
            self.hint("Nothing has been played yet.");
        }
        self.said.extend(lines);
        Ok(())
    }

    pub(super) fn why(&mut self, action: &str) -> Result<()> {
        let (game, detail) = (self.session.game(), self.detail());
        let answer = match action {
            _ if self.session.concession().is_some() => self.session.status(),
            "" => why::latest(game, detail)?,
            action => why::action(game, action, detail)?,
        };
        for line in answer.lines() {
            match line.strip_prefix("- ") {
                Some(item) => self.say(text::wrapped("- ", item.split(' '), 2, self.columns())),
                None => self.say(line),
            }
        }
        Ok(())
    }

    pub(super) fn find(&mut self, rule: &str) -> Result<()> {
        if rule.is_empty() {
            let names = self.rule_names().join(", ");
            self.say(text::wrapped(
                "",
                names.split_inclusive(", ").map(str::trim),
                0,
                self.columns(),
            ));
            return Ok(());
        }
        self.session.check_not_over()?;
        self.session.check_no_puzzle()?;
        self.check_alone()?;
        let patience = self.viewer().is_page().then_some(PAGE_PATIENCE);
        let found = find::find(self.session.game(), unquoted(rule), patience)?;
        let ply = self.session.ply();
        let play =
            |session: &mut Session| found.actions.iter().try_for_each(|&it| session.play(it));
        self.session.atomically(play)?;
        if !found.actions.is_empty() {
            self.say(text::wrapped("", &self.session.played()[ply..], 0, self.columns()));
        }
        self.have_played(ply);
        self.refresh();
        if let Some(id) = &found.refused {
            self.why(id)?;
            self.trail.push(format!("expect illegal {id}"));
        } else if self.detail() == Detail::Full {
            self.why("")?;
        }
        Ok(())
    }

    pub(super) fn perft(&mut self, depth: &str) -> Result<()> {
        let (depth, began) = (number::<u8>("perft", depth)?, Instant::now());
        let game = self.session.game();
        if self.viewer().is_page() {
            check_quick(game.now(), depth.into())?;
        }
        let count = in_pool(None, || perft(game.now(), depth.into()));
        self.say(count.map_err(|fault| situate_within(fault, game, depth.into()))?.to_string());
        if began.elapsed().as_millis() >= 100 {
            self.hint(format!("in {:.1} s", began.elapsed().as_secs_f64()));
        }
        Ok(())
    }
}

/// Refuses a count that the time of the shallower ones shows to be too long for a page.
fn check_quick(node: &Node, depth: u32) -> Result<()> {
    let mut fewer = 1;
    for shallower in 1..depth {
        let began = Instant::now();
        let count = in_pool(None, || perft(node, shallower))?.max(1);
        let growth = count as f64 / std::mem::replace(&mut fewer, count) as f64;
        if began.elapsed().as_secs_f64() * growth > PAGE_PATIENCE.as_secs_f64() {
            return Err(Fault::new(format!(
                "a page counts this position only to depth {shallower}"
            ))
            .with_help("for more, use `heterodox perft`, or a test under Tools"));
        }
    }
    Ok(())
}
