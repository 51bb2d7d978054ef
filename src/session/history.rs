//! The list of actions in SAN, which is only written again from where the game has changed.

use serde::Serialize;

use super::messages::heard;
use super::{Session, Sight, clock};
use crate::game::REFUSED;
use crate::kernel::{Action, Node, Position, Result, Side};
use crate::notation::pgn::Note;
use crate::notation::san;
use crate::view::text;

/// An action as it is written, by a side that may not see all that it brings about.
pub(super) fn spell(before: &Node, action: Action, sight: Sight) -> String {
    let suffix = if before.is_refusal(action) { REFUSED } else { "" };
    if !sight.shows(action) {
        return format!("?{suffix}");
    }
    let write = |seen: Node| match sight {
        Sight::All => san::write(&seen, action),
        _ => Ok(san::write(&seen, as_chosen(before, action, &seen))? + suffix),
    };
    text::inline(&sight.of(before).and_then(write).unwrap_or_else(|_| before.id(action))).into()
}

/// An action as its side's view has it. An attempt there does not know its victim, or its refusal.
pub(super) fn as_chosen(before: &Node, action: Action, view: &Node) -> Action {
    let id = before.id(action);
    view.find(&id).or_else(|| view.find(id.strip_suffix(REFUSED)?)).unwrap_or(action)
}

#[derive(Clone, Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Played {
    /// The number of actions up to and with this one.
    ply: usize,
    /// The move number, or in real time the seconds played.
    number: String,
    side: Side,
    text: String,
    comments: Vec<String>,
    /// An ending that the action reached, after which play went on.
    ending: Option<String>,
    /// Whether it is an attempt that was refused.
    refused: bool,
    /// What each sight has heard of it.
    #[serde(skip)]
    messages: Vec<(Sight, Vec<String>)>,
    #[serde(skip)]
    id: String,
    /// How the side that made it would write it, if something is hidden from that side.
    #[serde(skip)]
    own_text: String,
    #[serde(skip)]
    is_clock: bool,
    /// The ticks that have passed with this action.
    #[serde(skip)]
    ticks: u64,
}

#[derive(Default)]
pub struct History {
    start: Option<Position>,
    entries: Vec<Played>,
}

impl History {
    pub fn follow(&mut self, session: &Session) -> Result<()> {
        let start = session.game().start().position();
        if !self.start.as_ref().is_some_and(|old| old.is_identical_to(start)) {
            *self = Self { start: Some(start.clone()), entries: Vec::new() };
        }
        let kept =
            self.entries.iter().zip(session.played()).take_while(|(entry, id)| entry.id == **id);
        let kept = kept.count();
        self.entries.truncate(kept);
        let mut before = session.game().node_at(kept)?;
        for &action in &session.game().actions()[kept..] {
            let (after, position, is_clock) =
                (before.play(action)?, before.position(), before.is_clock(action));
            let ticks =
                self.ticks() + position.amount(action).filter(|_| is_clock).map_or(0, u64::from);
            let own_text = match before.rules().has_secrets() {
                true => spell(&before, action, Sight::Side(action.side())),
                false => String::new(),
            };
            let sights =
                session.sides().iter().map(Sight::Side).chain([Sight::All, Sight::Nothing]);
            self.entries.push(Played {
                refused: before.is_refusal(action),
                messages: sights.map(|sight| (sight, heard(&after, sight))).collect(),
                own_text,
                ply: self.entries.len() + 1,
                number: match position.is_simultaneous() {
                    true => format!("{}.{}", ticks / 10, ticks % 10),
                    false => position.flow().number.to_string(),
                },
                side: action.side(),
                text: san::write_played(&before, action, &after)?,
                comments: Vec::new(),
                ending: text::set_aside(&after).filter(|_| after.turn().is_some()),
                id: before.id(action),
                is_clock,
                ticks,
            });
            before = after;
        }
        Ok(())
    }

    pub fn ticks(&self) -> u64 {
        self.entries.last().map_or(0, |entry| entry.ticks)
    }

    /// All but the mere passing of time, with the notes that the session's record has on them
    /// and the script's messages. Short of full sight there are no notes, and another side's action is a `?`.
    pub fn shown(&self, session: &Session, sight: Sight) -> Vec<Played> {
        let mut entries = self.entries.clone();
        for (entry, notes) in entries.iter_mut().zip(session.annotations().notes(session.played()))
        {
            for note in notes.iter().filter(|note| clock::reading(note).is_none()) {
                match note {
                    Note::Glyph(1..=6) => entry.text += &note.to_string(),
                    _ => entry.comments.push(note.to_string()),
                }
            }
        }
        for entry in entries.iter_mut().filter(|_| sight != Sight::All) {
            let is_own = sight == Sight::Side(entry.side);
            entry.text = if is_own { entry.own_text.clone() } else { "?".into() };
            entry.comments.clear();
        }
        for entry in &mut entries {
            // The page strikes a refused attempt out, and needs no line for each.
            if entry.refused {
                entry.text = entry.text.replace(REFUSED, "");
            } else if let Some((_, heard)) = entry.messages.iter().find(|it| it.0 == sight) {
                entry.comments.extend_from_slice(heard);
            }
        }
        entries.retain(|it| !it.is_clock || it.ending.is_some() || !it.comments.is_empty());
        entries
    }

    /// How the game began and how long it is, as in `e4 e5 Nf3 Nc6 … 31 actions`.
    pub fn outline(&self, sight: Sight) -> String {
        const QUOTED: usize = 4;
        let texts: Vec<&str> =
            self.entries.iter().filter(|it| !it.is_clock).map(|it| &*it.text).collect();
        match texts.len() {
            0 => "no action yet".into(),
            count if sight != Sight::All => text::counted(count, "action"),
            1..=QUOTED => texts.join(" "),
            count => format!("{} … {count} actions", texts[..QUOTED].join(" ")),
        }
    }
}
