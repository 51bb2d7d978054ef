//! Runs a table's scripts: when its game is opened, and after each edit.

use std::path::Path;

use serde::Deserialize;

use super::{Game, HOST, State, Table};
use crate::kernel::{Fault, Result};
use crate::script::{LoadError, Variant};
use crate::session::{Bookmark, Live, Mode, Prompt, Session};
use crate::view::svg;
use crate::web::notice::Notice;
use crate::web::scripts;

const COLUMNS: usize = 80;
/// How much is shown of what a script prints as it loads.
const LINES_SHOWN: usize = 10;

/// How much of a game to leave out on opening it, after its script has ended a browser's worker.
#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Caution {
    /// The editor's latest text is not tried.
    OldRules,
    /// Nor is any action played.
    NoActions,
}

impl Table {
    pub(super) fn fail(&mut self, headline: &str, fault: &Fault) {
        (self.state, self.is_settled) = (State::Broken, false);
        self.of_script = vec![Notice::error(headline, fault)];
    }

    /// Has the game go on under a script that has been saved, or that the editor has sent.
    pub(super) fn follow_scripts(&mut self) {
        let draft = self.kept.draft.clone().filter(|draft| Some(draft) != self.tried.as_ref());
        let is_saved = match &mut self.state {
            State::Open(game) => game.live.prompt.has_edits(),
            State::Broken => self.awaited.changed(),
            State::Unopened | State::Closed => return,
        };
        if draft.is_none() && !is_saved {
            return;
        }
        self.edition += u64::from(is_saved);
        let State::Open(game) = &mut self.state else { return self.state = State::Unopened };
        game.live.prompt.set_mode(Mode::Page { viewer: HOST, columns: COLUMNS });
        let spec = &game.live.session().variant().spec;
        let loaded = match draft.as_ref().and_then(|text| scripts::edited(spec, text)) {
            Some(spec) => game.live.change(|prompt| prompt.rewrite(&spec)),
            None => game.live.run("/reload", HOST, COLUMNS),
        };
        let printed = game.live.prompt.take_output().unwrap_or_default();
        let printed = anstream::adapter::strip_str(&printed).to_string();
        self.remarks = printed.lines().take(LINES_SHOWN).map(Notice::news).collect();
        if loaded.is_ok() && game.live.session().is_live() {
            self.remarks.push(Notice::news("The host has changed the rules."));
        }
        self.tried = draft.or(self.tried.take());
        self.have_loaded(loaded.err());
    }

    pub(super) fn have_loaded(&mut self, failure: Option<Fault>) {
        let State::Open(game) = &self.state else { return };
        let variant = game.live.session().variant();
        self.is_settled = failure.is_none();
        self.of_script = match failure {
            Some(fault) => {
                vec![Notice::error(
                    "The script did not load. The game keeps its old rules.",
                    &fault,
                )]
            }
            None => {
                let glyphs = svg::unknown_glyphs(&variant.rules);
                variant.warnings.iter().chain(&glyphs).map(Notice::warning).collect()
            }
        };
    }

    pub(super) fn open(&mut self) {
        let (caution, cause) = self.caution.clone().unzip();
        let (stored, draft) = (&self.kept.session, self.kept.draft.clone());
        let edited = draft.as_ref().and_then(|text| scripts::edited(stored.spec(), text));
        // The editor's text comes first, as it may mend rules that are broken or slow.
        let edited = edited.filter(|_| caution.is_none()).map(|spec| stored.open_as(&spec));
        let failure = edited.as_ref().and_then(|opened| opened.as_ref().err()).cloned();
        let opened = match (edited, &mut self.opener) {
            (Some(Ok((session, _))), _) => Ok(session),
            (_, Some(opener)) => opener(),
            (_, None) if caution == Some(Caution::NoActions) => {
                with_files(stored, stored.open_at_start())
            }
            (_, None) => with_files(stored, stored.open().map(|(session, _)| session)),
        };
        self.tried.clone_from(&draft);
        let mode = Mode::Page { viewer: HOST, columns: COLUMNS };
        let prompt = opened.and_then(|session| {
            Prompt::new(session, mode, Path::new("")).map_err(|it| LoadError::new(it, Vec::new()))
        });
        let mut live = match prompt {
            Ok(prompt) => Live::new(prompt),
            Err(error) => {
                // A file that was not watched yet may have been saved again since it was read.
                if !self.awaited.files().eq(&error.files) {
                    self.awaited.follow(&error.files);
                    return self.open();
                }
                let headline = "The script did not load. The game will appear when it is mended.";
                return self.fail(headline, &failure.unwrap_or(error.fault));
            }
        };
        let is_untouched = self.kept.summary.is_empty || self.kept.command.is_some();
        let untouched = Bookmark::of(live.session()).ok().filter(|_| is_untouched);
        if let Some(cause) = cause.as_ref().filter(|_| draft.is_none()) {
            live.stop(cause.clone());
        }
        let (history, shown) = Default::default();
        let game = Game { live, history, untouched, kept_revision: None, shown };
        (self.state, self.opener) = (State::Open(Box::new(game)), None);
        self.have_loaded(failure.or(cause.filter(|_| draft.is_some())));
    }
}

/// A failure to open a game, with the files whose change may mend it.
fn with_files(stored: &Bookmark, opened: Result<Session>) -> Result<Session, LoadError> {
    opened.map_err(|fault| {
        let loaded = Variant::try_load(stored.spec());
        LoadError::new(fault, loaded.map_or_else(|error| error.files, |variant| variant.files))
    })
}
