//! Playing, stepping back and forth, and asking about the rules.

use super::Prompt;
use super::input::unquoted;
use super::words::{misuse, number};
use crate::analysis::perft::perft;
use crate::host::Instant;
use crate::host::thread::in_pool;
use crate::kernel::{Action, Fault, Game, Node, Position, Result, Side, Squares};
use crate::notation::san;
use crate::script::Spec;
use crate::session::why::{self, Detail};
use crate::session::{Concession, find, situate_within};
use crate::view::text::{self, Screen};

/// The squares that the last action touched.
pub fn last_squares(position: &Position) -> Squares {
    let (effects, mut squares) = (position.effects(), Squares::default());
    let named = effects.action.iter().flat_map(|action| [action.from(), action.to()]).flatten();
    named.chain(effects.moved.iter().copied()).for_each(|square| squares.insert(square));
    squares
}

/// An action in SAN after its move number, as in `12... Nf6`.
pub fn numbered(before: &Node, action: Action) -> String {
    let dots = if action.side() == Side::White { "." } else { "..." };
    format!("{}{dots} {}", before.position().flow().number, spelt(before, action))
}

/// An action as a person reads it.
pub fn spelt(node: &Node, action: Action) -> String {
    text::inline(&san::write(node, action).unwrap_or_else(|_| node.id(action))).into()
}

/// Each ending that a rule has set aside since `ply`, with the position in which it was reached.
fn set_aside_since(game: &Game, ply: usize, screen: Screen) -> Result<Vec<String>> {
    let (mut before, mut shown) = (game.node_at(ply)?, Vec::new());
    for &action in &game.actions()[ply..] {
        let after = before.play(action)?;
        if let Some(((_, reached), told)) = after.set_aside().zip(text::set_aside(&after)) {
            let board = text::painted(reached, &last_squares(reached), screen);
            let last = format!("{}   ", numbered(&before, action));
            let told = text::wrapped(&last, told.split(' '), 0, screen.columns);
            shown.push(format!("{board}\n{}\n", text::bold(&told)));
        }
        before = after;
    }
    Ok(shown)
}

impl Prompt {
    /// The line under the board, which gives the last action and the state of the game.
    pub(super) fn caption(&self) -> String {
        let game = self.session.game();
        let last = game.actions().split_last().and_then(|(&action, rest)| {
            Some(format!("{}   ", self.announced(&game.node_at(rest.len()).ok()?, action)))
        });
        format!("{}{}", last.unwrap_or_default(), text::bold(&self.session.caption()))
    }

    pub(super) fn play_all(&mut self, texts: &[String]) -> Result<()> {
        let ply = self.session.ply();
        let played = self.session.atomically(|session| {
            texts.iter().try_for_each(|text| session.play(session.read(text)?))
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
        self.opponent.is_due = true;
        Ok(())
    }

    /// Records the actions that were played since `ply`, and reports any ending that they reached.
    pub(super) fn have_played(&mut self, ply: usize) {
        self.trail.push(self.session.played()[ply..].join(" "));
        (self.is_stale, self.awaited) = (true, None);
        match self.screen() {
            // These actions have just been played, so replaying them can fail only on Ctrl-C.
            Some(screen) => self
                .said
                .extend(set_aside_since(self.session.game(), ply, screen).unwrap_or_default()),
            None if self.session.outcome().is_some() => self.say(self.session.status()),
            None => {}
        }
    }

    pub(super) fn resign(&mut self, side: &str) -> Result<()> {
        let is_unclear = self.session.now().position().is_simultaneous() && !self.opponent.plays();
        let side = match side {
            "" if is_unclear => return Err(misuse("resign", "needs a side, as both are to act")),
            "" => self.own_side(),
            name => self.side_named(name)?,
        };
        self.concede(Concession::resignation(side))
    }

    pub(super) fn agree_draw(&mut self, _: &str) -> Result<()> {
        self.concede(Concession::DrawAgreed)
    }

    fn concede(&mut self, how: Concession) -> Result<()> {
        self.session.concede(how)?;
        self.trail.push(how.line().into());
        self.have_played(self.session.ply());
        self.hint("`undo` takes that back.");
        Ok(())
    }

    pub(super) fn board(&mut self, _: &str) -> Result<()> {
        self.show_board(None);
        Ok(())
    }

    pub(super) fn flip(&mut self, _: &str) -> Result<()> {
        (self.flipped, self.is_stale) = (!self.flipped, true);
        Ok(())
    }

    pub(super) fn moves(&mut self, _: &str) -> Result<()> {
        let (mut lines, mut words, mut last) = (Vec::new(), Vec::new(), None);
        let (columns, is_person) = (self.columns(), self.screen().is_some());
        self.session.game().replay(|before, action, after| {
            let number = before.position().flow().number;
            let word = match last.replace(number) == Some(number) {
                true if self.is_hidden(action) => "?".into(),
                true => spelt(before, action),
                false => self.announced(before, action),
            };
            words.push(if is_person { word } else { san::without_remark(before, action, &word) });
            if let Some(told) = text::set_aside(after).filter(|_| is_person) {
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

    pub(super) fn undo(&mut self, count: &str) -> Result<()> {
        let ply = self.session.ply();
        let count = match count {
            _ if self.unfinished.is_some() => return self.undo_start(),
            "" | "1" if self.session.concession().is_some() => return self.undo_start(),
            "" if ply == 0 => return self.undo_start(),
            "" => ply - self.last_decision()?,
            count => number("undo", count)?,
        };
        let too_many = || Fault::new(format!("the game has only {}", text::counted(ply, "action")));
        self.session.seek(ply.checked_sub(count).ok_or_else(too_many)?)?;
        self.trail.push(format!("undo {count}"));
        self.is_stale = true;
        Ok(())
    }

    /// Takes back what is not an action: a step of a set-up, a concession, or the game's start.
    fn undo_start(&mut self) -> Result<()> {
        let (rules, is_conceded) =
            (self.session.variant().spec.clone(), self.session.concession().is_some());
        let is_unfinished = self.unfinished.take().is_some();
        if !is_unfinished && !self.session.undo()? {
            return Err(Fault::new("there is nothing to undo"));
        }
        if !is_unfinished && !is_conceded && self.session.ply() > 0 {
            self.hint("This is the game before. `redo` returns to the later one.");
        }
        self.have_jumped("undo", &rules)
    }

    /// Records an `undo` or a `redo`. It may have led to another game, whose rules differ from
    /// `old`.
    fn have_jumped(&mut self, word: &str, old: &Spec) -> Result<()> {
        self.trail.push(word.into());
        self.is_stale = true;
        if self.session.variant().spec == *old { Ok(()) } else { self.take_up_rules() }
    }

    /// The latest ply at which the user was to act.
    fn last_decision(&self) -> Result<usize> {
        let last = self.session.ply() - 1;
        for ply in (0..=last).rev() {
            if !self.acts_by_itself(&self.session.game().node_at(ply)?) {
                return Ok(ply);
            }
        }
        Ok(last)
    }

    pub(super) fn redo(&mut self, count: &str) -> Result<()> {
        let (ply, undone) = (self.session.ply(), self.session.undone().count());
        let wanted = if count.is_empty() { 1 } else { number("redo", count)? };
        if count.is_empty() && self.session.can_redo() {
            let rules = self.session.variant().spec.clone();
            self.session.redo()?;
            if undone == 0 || self.session.ply() != ply + 1 {
                return self.have_jumped("redo", &rules);
            }
            while self.acts_by_itself(self.session.now())
                && self.session.undone().next().is_some()
                && self.session.seek(self.session.ply() + 1).is_ok()
            {}
            self.have_played(ply);
            return Ok(());
        }
        if wanted > undone {
            return Err(Fault::new(match undone {
                0 => "there is nothing to redo".into(),
                _ => format!("there is only {} to redo", text::counted(undone, "action")),
            }));
        }
        self.session.seek(ply + wanted)?;
        self.have_played(ply);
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
        let (ply, found) = (self.session.ply(), find::find(self.session.game(), unquoted(rule))?);
        let play = |session: &mut super::Session| {
            found.actions.iter().try_for_each(|&it| session.play(it))
        };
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
        let count = in_pool(None, || perft(game.now(), depth.into()));
        self.say(count.map_err(|fault| situate_within(fault, game, depth.into()))?.to_string());
        if began.elapsed().as_millis() >= 100 {
            self.hint(format!("in {:.1} s", began.elapsed().as_secs_f64()));
        }
        Ok(())
    }
}
