//! Starts, lists and closes games, and keeps their scripts. It works on the store alone, and a
//! table notices when its game has changed there.

use std::num::NonZeroUsize;
use std::sync::{Mutex, PoisonError};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::Serialize;

use super::buttons::Workbench;
use super::menu::{Choice, Menu};
use super::message::{Answer, Download, Question};
use super::tools::Tools;
use super::{library, scripts};
use crate::analysis::pool::finish;
use crate::host::thread::in_pool;
use crate::kernel::{Fault, Result};
use crate::notation::text;
use crate::record::{SavedGames, link};
use crate::script::sandbox::limits;
use crate::script::{Spec, is_path};
use crate::session::{Bookmark, Comparison, Kept, Session, Store, Summary, Viewer, fresh_seed};
use crate::view::text::counted;

pub struct Lobby {
    pub store: Store,
    pub tools: Tools,
    /// The only files that a page may write. The lock keeps two tabs from both finding one unchanged.
    writable: Mutex<Vec<String>>,
}

/// A line of the list of games.
#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Listed {
    id: u32,
    summary: Summary,
    /// In seconds since 1970.
    changed: Option<u64>,
    closed: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(untagged)]
pub enum Opened {
    Game(u32),
    /// A line for each of the games among which the player has to choose.
    Titles(Vec<String>),
}

impl Lobby {
    /// A page may write the files that `named` names.
    pub fn new(store: Store, named: &Spec) -> Self {
        Self {
            store,
            tools: Tools::default(),
            writable: Mutex::new(scripts::files(named).cloned().collect()),
        }
    }

    pub fn answer(&self, question: Question) -> Result<Answer> {
        let done = |result: Result<()>| result.map(|()| Answer::Done);
        match question {
            Question::Games => Ok(Answer::Games(self.games())),
            Question::Catalog { game } => Ok(Answer::Catalog(self.menu(game).catalog())),
            Question::Describe(choice) => self.menu(None).describe(choice).map(Answer::Describe),
            Question::Start(choice) => self.start(choice).map(Answer::Start),
            Question::Load { name } => self.load(&name).map(Answer::Load),
            Question::Open { name, bytes, number } => {
                self.open(&name, &bytes, number).map(Answer::Open)
            }
            Question::Close { game } => done(self.store.set_closed(game, true)),
            Question::Reopen { game } => done(self.store.set_closed(game, false)),
            Question::Delete { game } if self.store.is_closed(game) => {
                done(self.store.delete(game))
            }
            Question::Delete { .. } => Err(Fault::new("only a closed game can be deleted")),
            Question::Scripts { game } => {
                scripts::editable(&self.store.read(game)?).map(Answer::Scripts)
            }
            Question::Write { game, name, text, was } => {
                self.write(game, &name, &text, &was).map(Answer::Write)
            }
            Question::Rescue { game } => {
                let session = self.store.read(game)?.session.open_at_start()?;
                let name = format!("{}.pgn", session.variant().name);
                // The actions are in the record, though they are not played.
                session.check_knows_all(Viewer::Tab(None))?;
                Ok(Answer::Rescue(Download { name, text: session.saved().to_pgn()? }))
            }
            Question::Use { game, tool } => {
                let kept = self.store.read(game)?;
                in_pool(None, || finish(self.tools.clone().run(tool, kept))).map(Answer::Use)
            }
            Question::Progress => Ok(Answer::Progress(self.tools.progress())),
            Question::Stop => {
                self.tools.stop();
                Ok(Answer::Done)
            }
            Question::Reference => Ok(Answer::Reference(library::reference())),
            Question::Amend { game, name, text, amendment } => {
                self.at_workbench(game, &name, &text, |it| it.amend(&amendment)).map(Answer::Amend)
            }
            Question::Ideas { game, name, text } => {
                self.at_workbench(game, &name, &text, |it| it.ideas()).map(Answer::Ideas)
            }
        }
    }

    /// The latest to change comes first.
    fn games(&self) -> Vec<Listed> {
        let list = |id| {
            let summary = self.store.read(id).map(|kept| kept.summary).unwrap_or_else(|fault| {
                let details = vec![fault.to_string()];
                Summary { title: "Cannot be read".into(), details, is_empty: false }
            });
            let changed = self.store.changed(id).map(|time| time.as_secs());
            Listed { id, summary, changed, closed: self.store.is_closed(id) }
        };
        self.store.ids().into_iter().map(list).collect()
    }

    /// The scripts of the games in progress, beginning with those of the `present` one.
    fn menu(&self, present: Option<u32>) -> Menu {
        let mut ids = self.store.ids();
        ids.retain(|&id| Some(id) == present || !self.store.is_closed(id));
        ids.sort_by_key(|&id| Some(id) != present);
        let rules = |id| {
            let Kept { summary, session, .. } = self.store.read(id).ok()?;
            Some((id, summary.title, session.spec().clone()))
        };
        Menu(ids.into_iter().filter_map(rules).collect())
    }

    /// Keeps a new game, with what the player should be told about it.
    fn add(&self, mut session: Session, mut news: Vec<String>) -> Result<u32> {
        // A warning about a record may name an action that is hidden.
        let warnings = if session.has_secrets() { Vec::new() } else { session.take_warnings() };
        news.extend(warnings.iter().map(|fault| format!("Warning: {}", fault.cause())));
        Ok(self.store.add(&Kept { news, ..Kept::of(&session)? }).id())
    }

    fn start(&self, choice: Choice) -> Result<u32> {
        // A text with an error is no game yet, but it is the designer's latest.
        let draft = choice.game().and_then(|game| self.store.read(game).ok()?.draft);
        let kept = Kept::of(&self.menu(None).start(choice)?)?;
        Ok(self.store.add(&Kept { draft, ..kept }).id())
    }

    fn load(&self, name: &str) -> Result<u32> {
        if link::is_link(name) {
            return self.follow(Session::received(name)?);
        }
        let Spec { base, modifiers, settings, .. } = name.parse()?;
        self.start(Choice { base, modifiers, settings })
    }

    /// Goes on with the game that a link belongs to. One that differs from it is kept beside it.
    fn follow(&self, received: Session) -> Result<u32> {
        let compare = |id| {
            let kept = self.store.read(id).ok()?;
            (kept.session.identity() == received.identity()).then(|| {
                let compared = kept.session.open().and_then(|(own, _)| own.compare(&received));
                (compared.unwrap_or(Comparison::OtherRules), id)
            })
        };
        let (difference, id) = match self.store.ids().into_iter().filter_map(compare).min() {
            None => return self.add(received, Vec::new()),
            Some((Comparison::OtherRules, id)) => ("its rules or its start differ".into(), id),
            Some((Comparison::OtherActions(ply), id)) => {
                (format!("its earlier moves differ, from action {} on", ply + 1), id)
            }
            Some((Comparison::Continues | Comparison::Known, id)) => {
                self.store.update(id, |kept| merge(kept, &received).map(|()| true))?;
                return self.store.set_closed(id, false).map(|()| id).or(Ok(id));
            }
        };
        let warning = format!(
            "Warning: this link belongs to your game {id}, but {difference}. So it has been opened \
             as a game of its own, and game {id} is as it was."
        );
        self.add(received, vec![warning])
    }

    /// Opens a script or a record that the page has sent. Neither can read a file.
    fn open(&self, name: &str, base64: &str, number: Option<NonZeroUsize>) -> Result<Opened> {
        let bytes = BASE64_STANDARD.decode(base64);
        let bytes = bytes.map_err(|_| Fault::new("the file arrived damaged"))?;
        if is_path(name) {
            // It is not run here, so that even a broken script gets to the editor.
            let text = text::decode(&bytes);
            check_length(&text)?;
            let game = Bookmark::unplayed(Spec::from_source(name, &text), fresh_seed());
            return Ok(Opened::Game(self.store.add(&Kept::unopened(game)).id()));
        }
        let games = || SavedGames::new(name, &bytes[..]);
        if number.is_none() {
            let titles: Vec<_> = games()?.records().map(|it| it.map(|it| it.title())).collect();
            if titles.len() > 1 && titles.iter().any(Result::is_ok) {
                let unreadable = |fault| format!("cannot be read: {fault}");
                let titles = titles.into_iter().map(|it| it.unwrap_or_else(unreadable));
                return Ok(Opened::Titles(titles.collect()));
            }
        }
        let session = Session::from_saved(games()?.pick(number.unwrap_or(NonZeroUsize::MIN))?)?;
        self.add(session, Vec::new()).map(Opened::Game)
    }

    fn at_workbench<T>(
        &self,
        game: u32,
        name: &str,
        text: &str,
        work: impl FnOnce(Workbench<'_>) -> Result<T>,
    ) -> Result<T> {
        check_length(text)?;
        work(Workbench { spec: self.store.read(game)?.session.spec(), name, text })
    }

    fn write(&self, game: u32, name: &str, text: &str, was: &str) -> Result<bool> {
        check_length(text)?;
        let spec = self.store.read(game)?.session.spec().clone();
        if scripts::edited(&spec, text).is_none() || scripts::files(&spec).any(|it| it == name) {
            let writable = self.writable.lock().unwrap_or_else(PoisonError::into_inner);
            if !writable.iter().any(|named| named == name) {
                return Err(Fault::new(format!("the page may not write {name}"))
                    .with_help(format!("to edit it here, run `heterodox serve {name}`")));
            }
            return scripts::write_file(name.as_ref(), text, was);
        }
        self.store.update(game, |kept| {
            let is_current = scripts::kept_text(kept).is_none_or(|now| now == was || now == text);
            (kept.draft, kept.command, kept.summary.is_empty) = (Some(text.into()), None, false);
            Ok(is_current)
        })
    }
}

/// Brings into a kept game whatever is new in a link to it.
fn merge(kept: &mut Kept, received: &Session) -> Result<()> {
    let (mut own, _) = kept.session.open()?;
    if own.compare(received)? != Comparison::Continues {
        kept.news = vec!["You have this game already, and the link adds nothing to it.".into()];
        return Ok(());
    }
    kept.news = match received.ply() - own.ply() {
        0 => Vec::new(),
        count => vec![format!("The link continues this game with {}.", counted(count, "action"))],
    };
    own.continue_with(received.clone())?;
    let Kept { session, summary, .. } = Kept::of(&own)?;
    (kept.session, kept.summary, kept.command) = (session, summary, None);
    Ok(())
}

fn check_length(script: &str) -> Result<()> {
    match script.len() > limits::PACKED_BYTES {
        true => Err(Fault::new("that is too long for a script")),
        false => Ok(()),
    }
}
