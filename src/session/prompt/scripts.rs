//! The commands that change the rules: loading a game, setting options and reloading saved scripts.

use std::path::PathBuf;

use super::input::{split_word, unquoted};
use super::words::misuse;
use super::{ExternalCommand, Prompt, Trail};
use crate::kernel::{Fault, Result};
use crate::record::link;
use crate::script::{Console, GameOption, Spec, is_path};
use crate::session::{Opening, Replayed, Session, Sight, Viewer, Watcher, fresh_seed};
use crate::view::text::{self, counted, inline};
use crate::view::{fault, moves, sheet};

impl Prompt {
    pub(super) fn list(&mut self, _: &str) -> Result<()> {
        self.said.push(text::catalog(self.columns()));
        Ok(())
    }

    pub(super) fn rules(&mut self, _: &str) -> Result<()> {
        let start = self.knowledge().of(self.session.game().start())?;
        let variant = self.session.variant();
        let diagrams = match self.screen() {
            Some(_) => sheet::diagrams(variant),
            None => moves::diagrams(&variant.rules),
        };
        self.said.push(sheet::text(variant, &start, &diagrams, self.columns()));
        Ok(())
    }

    pub(super) fn load(&mut self, text: &str) -> Result<()> {
        if self.viewer().is_page() {
            return self.ask_for("load", ExternalCommand::Load(unquoted(text).into()));
        }
        if link::is_link(text) || self.names_record(text) {
            return self.open_record(text);
        }
        self.load_script(text)
    }

    pub(super) fn load_script(&mut self, text: &str) -> Result<()> {
        let mut spec: Spec = unquoted(text).parse()?;
        for name in
            spec.modifiers.iter_mut().chain([&mut spec.base]).filter(|it| is_path(unquoted(it)))
        {
            *name = self.path(name).display().to_string();
        }
        self.load_spec(spec)
    }

    fn load_spec(&mut self, spec: Spec) -> Result<()> {
        let seed = if self.varies_seed { fresh_seed() } else { self.session.seed() };
        match Session::new(&spec, &Opening { seed, ..Opening::default() }) {
            Ok(mut session) => {
                session.take_engines_from(&self.session);
                self.switch_to(session)
            }
            Err(error) if error.files.is_empty() => Err(error.fault),
            Err(error) => {
                self.awaited = Some((spec, Watcher::new(&error.files)));
                Err(match self.screen() {
                    Some(_) => error.fault.with_note("it will be loaded when you save it"),
                    None => error.fault,
                })
            }
        }
    }

    /// The user's files that are in use, or that a `load` has failed on.
    pub fn scripts(&self) -> impl Iterator<Item = PathBuf> {
        let awaited = self.awaited.iter().flat_map(|(_, watcher)| watcher.files());
        self.watcher.files().chain(awaited).cloned()
    }

    pub(super) fn switch_to(&mut self, session: Session) -> Result<()> {
        self.session.replace(session);
        self.is_reply_due = true;
        self.face_own_side();
        self.take_up_rules()
    }

    /// Resets all of the prompt's state that depends on which rules are loaded.
    pub(super) fn take_up_rules(&mut self) -> Result<()> {
        self.trail = Trail::of(&self.session)?;
        self.console = Console::new(self.session.variant());
        self.watcher = Watcher::new(self.session.files());
        (self.awaited, self.unfinished, self.is_stale) = (None, None, true);
        self.warned.clear();
        self.introduce();
        Ok(())
    }

    pub(super) fn introduce(&mut self) {
        let variant = self.session.variant();
        if self.viewer() != Viewer::Terminal {
            return;
        }
        let summary = variant.lineage.first().map_or("", |about| &about.summary);
        let title = inline(&variant.title);
        let heading = if summary.is_empty() { title.to_string() } else { format!("{title}: ") };
        let line = text::wrapped(&heading, summary.split_whitespace(), 0, self.columns());
        self.said.push(format!("{}{}", text::bold(&title), &line[title.len()..]));
        if variant.spec.source.is_some() {
            self.hint(
                "These rules are the saved game's own copy, which no edit of a file changes.",
            );
        } else if !variant.files.is_empty() {
            self.hint("Save the script in your editor, and this game goes on under the new rules.");
        }
        self.introduce_record();
    }

    pub(super) fn set(&mut self, setting: &str) -> Result<()> {
        if setting.is_empty() {
            self.list_options();
            return Ok(());
        }
        let (name, value) = split_word(setting);
        let (name, value) = match name.split_once('=') {
            Some((name, _)) => (name, &setting[name.len() + 1..]),
            None => (name, value.strip_prefix('=').unwrap_or(value).trim()),
        };
        if value.is_empty() {
            return Err(misuse("set", "needs an option's name and its value"));
        }
        let replayed = self.session.set(name, unquoted(value))?;
        self.report(replayed);
        Ok(())
    }

    fn list_options(&mut self) {
        let options = self.session.variant().options.clone();
        let setting = |option: &GameOption| format!("{} {}", option.name, option.value);
        let row = |option: &GameOption| {
            let choices: Vec<String> = option.choices.iter().map(ToString::to_string).collect();
            let range = option.range.as_ref().map(|it| format!("{} to {}", it.start(), it.end()));
            let allowed = range.or((!choices.is_empty()).then(|| choices.join(", ")));
            let allowed = allowed.map(|allowed| format!(" ({allowed})")).unwrap_or_default();
            (setting(option), format!("{}{allowed}", option.help))
        };
        match self.screen() {
            _ if options.is_empty() => self.hint("This game has no options."),
            Some(_) => {
                let rows: Vec<_> = options.iter().map(row).collect();
                self.said.push(text::table(&rows, self.columns()));
            }
            None => options.iter().for_each(|option| self.say(setting(option))),
        }
    }

    pub(super) fn reload(&mut self, _: &str) -> Result<()> {
        if let Some((spec, _)) = self.awaited.take() {
            return self.load_spec(spec);
        }
        let kept = "the game goes on under the rules as they were";
        let typed = self.session.variant().spec.typed.len();
        let replayed = self.session.reload().map_err(|fault| fault.with_note(kept))?;
        if self.session.variant().spec.typed.len() < typed {
            // The console would bring back the lines that were dropped.
            self.console = Console::new(self.session.variant());
        }
        self.warned.clear();
        self.hint(match (replayed.total, &replayed.stopped) {
            _ if self.viewer().is_page() => "The script was reloaded.".into(),
            (0, _) | (_, Some(_)) => "Reloaded.".into(),
            (total, None) => format!("Reloaded, and replayed {}.", counted(total, "action")),
        });
        self.report(replayed);
        Ok(())
    }

    /// Goes on under another text of the game's own script.
    pub fn rewrite(&mut self, spec: &Spec) -> Result<()> {
        self.for_viewer(|prompt| {
            prompt.session.rewrite(spec)?;
            prompt.console.forget_rules(prompt.session.variant());
            Ok(())
        })
    }

    /// Whether a script has been saved since the last look.
    pub fn has_edits(&mut self) -> bool {
        self.watcher.changed()
    }

    /// Reloads if a script has been saved, and tells whether one had.
    pub fn follow_edits(&mut self) -> Result<bool> {
        let is_awaited = self.awaited.as_mut().is_some_and(|(_, watcher)| watcher.changed());
        if !is_awaited && !self.has_edits() {
            return Ok(false);
        }
        self.awaited.take_if(|_| !is_awaited);
        self.for_viewer(|prompt| prompt.reload("")).map(|()| true)
    }

    pub(super) fn report(&mut self, replayed: Replayed) {
        let Replayed { played, total, stopped } = replayed;
        self.is_stale = true;
        // A page shows that for as long as it holds.
        let Some(stopped) = stopped.filter(|_| !self.viewer().is_page()) else { return };
        let stopped = match self.knowledge() {
            Sight::All => stopped,
            _ => Fault::new("an action is no longer legal"),
        };
        let extent = format!("replayed {played} of {}", counted(total, "action"));
        if self.screen().is_none() {
            return self.say(extent);
        }
        let kept = format!("{extent}; the rest return when the rules allow them");
        self.said.push(fault::warning(&stopped.with_note(kept)));
    }
}
