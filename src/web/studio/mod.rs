//! The back end in WebAssembly. Each of the page's workers runs one copy of it.
//!
//! One worker holds the tab's table, and another the lobby. Yet others run the engine and the
//! [`tools`](super::tools), so that ending one loses nothing, and a tool's jobs go to a [`pool`] of
//! more. The JavaScript in this folder starts them, and gives the first two a copy of the browser's
//! storage.

#[expect(unsafe_code, reason = "only so can WebAssembly export a function")]
mod exports;
mod scenario;

use std::pin::Pin;
use std::task::{Context, Poll, Waker};
use std::time::Duration;

use serde::Deserialize;
use serde_json::json;

use super::lobby::Lobby;
use super::message::{Answer, Command, Envelope, Question, Reply, Request};
use super::table::{Asked, Caution, Sent, Table};
use super::tools::Found;
use crate::analysis::learn::TrainingGames;
use crate::analysis::playtest::Fixture;
use crate::analysis::pool::{self, Job as _};
use crate::analysis::puzzles::Search;
use crate::host::{browser, shelf};
use crate::kernel::{Fault, Result, Side};
use crate::script::{Spec, Variant};
use crate::session::background::{self, Job};
use crate::session::{Opponent, Store, Viewer};
pub use scenario::test;

const IDLE: Duration = Duration::from_secs(3600);

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "lowercase")]
enum Order {
    /// What the browser's storage now holds under these keys.
    Mirror {
        entries: Vec<(String, Option<String>)>,
    },
    /// Lays the table. After a crash it takes care, lest it crash again.
    Join {
        game: u32,
        side: Option<Side>,
        crash: Option<(Caution, String)>,
    },
    Search {
        job: String,
    },
    /// What another worker's search has come to.
    Searched {
        ticket: u64,
        action: Option<String>,
        error: Option<String>,
    },
    /// A job for this worker of the pool.
    Work {
        name: String,
        shared: Option<String>,
        job: String,
    },
    /// What a worker of the pool has made of one of this worker's jobs.
    Worked {
        number: usize,
        output: Option<String>,
        error: Option<String>,
    },
    #[serde(untagged)]
    Request(Request),
}

struct Studio {
    lobby: Lobby,
    table: Option<Table>,
    side: Option<Side>,
    sent: Sent,
    /// The rules of the last job, and what the engine has worked out about them.
    loaded: Option<Variant>,
    opponent: Opponent,
    /// The tool that waits for the pool.
    tool: Option<(Running, Reply)>,
}

type Running = Pin<Box<dyn Future<Output = Result<Found>>>>;

impl Studio {
    fn new() -> Self {
        let (table, side, sent, loaded, opponent, tool) = Default::default();
        Self {
            lobby: Lobby::new(Store::open(), &Spec::default()),
            table,
            side,
            sent,
            loaded,
            opponent,
            tool,
        }
    }

    fn receive(&mut self, message: &[u8]) {
        let Envelope { id, request } =
            serde_json::from_slice(message).expect("the page sends JSON");
        let reply = Reply::new(id, |message| browser::send(&message));
        let Ok(order) = serde_json::from_value(request) else {
            return reply.refuse(Fault::new("the studio does not know this request"));
        };
        match order {
            Order::Mirror { entries } => {
                entries.into_iter().for_each(|(key, text)| shelf::mirror(key, text));
                reply.send(Ok(Answer::Done));
            }
            Order::Join { game, side, crash } => match Table::of(&self.lobby.store, game) {
                Ok(mut table) => {
                    table.caution = crash.map(|(caution, cause)| (caution, Fault::new(cause)));
                    (self.table, self.sent) = (Some(table), Sent::default());
                    self.command(Command::Settle, side, reply);
                }
                Err(fault) => reply.refuse(fault),
            },
            Order::Search { job } => reply.send(self.search(&job).map(|id| json!({ "value": id }))),
            Order::Searched { ticket, action, error } => {
                background::deliver(ticket, action.ok_or(error.unwrap_or_default()));
                reply.send(Ok(Answer::Done));
            }
            Order::Work { name, shared, job } => {
                reply.send(work(&name, shared.as_deref(), &job).map(|it| json!({ "value": it })));
            }
            Order::Worked { number, output, error } => {
                pool::deliver(number, output.ok_or(error.unwrap_or_default()));
                reply.send(Ok(Answer::Done));
                self.tool.take().into_iter().for_each(|(tool, reply)| self.go_on(tool, reply));
            }
            Order::Request(Request::Question(Question::Use { game, tool })) => {
                let (kept, tools) = (self.lobby.store.read(game), self.lobby.tools.clone());
                self.go_on(Box::pin(async { tools.run(tool, kept?).await }), reply);
            }
            Order::Request(Request::Question(question)) => reply.send(self.lobby.answer(question)),
            Order::Request(Request::Command(command)) => {
                let side = if let Command::Sit { side } = command { side } else { self.side };
                self.command(command, side, reply);
            }
        }
    }

    /// Runs a tool until it is done, or has to wait for the pool.
    fn go_on(&mut self, mut tool: Running, reply: Reply) {
        match tool.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            Poll::Ready(found) => reply.send(found.map(Answer::Use)),
            Poll::Pending => self.tool = Some((tool, reply)),
        }
    }

    fn command(&mut self, command: Command, side: Option<Side>, reply: Reply) {
        self.side = side;
        match self.table {
            Some(_) => self.serve(Some((command, Viewer::Tab(side), reply))),
            None => reply.refuse(Fault::new("this tab has no game")),
        }
    }

    fn serve(&mut self, asked: Option<Asked>) {
        let Some(table) = &mut self.table else { return };
        table.serve(asked, true, &mut |snapshot| {
            let changes = self.sent.catch_up(snapshot, Viewer::Tab(self.side));
            changes.iter().for_each(|message| browser::send(message));
        });
    }

    fn attend(&mut self) -> Duration {
        self.serve(None);
        self.table.as_ref().map_or(IDLE, |table| table.patience(true))
    }

    fn load(&mut self, spec: &Spec) -> Result<Variant> {
        let known = self.loaded.take().filter(|variant| variant.spec == *spec);
        Ok(self.loaded.insert(known.map_or_else(|| Variant::load(spec), Ok)?).clone())
    }

    fn search(&mut self, job: &str) -> Result<String> {
        let job: Job = serde_json::from_str(job).expect("the table has just written it");
        job.run(self.load(job.game.spec())?, &mut self.opponent)
    }
}

/// Every sort of [`pool::Job`] has its line here.
fn work(name: &str, shared: Option<&str>, job: &str) -> Result<String> {
    match name {
        Fixture::NAME => pool::serve::<Fixture>(shared, job),
        TrainingGames::NAME => pool::serve::<TrainingGames>(shared, job),
        Search::NAME => pool::serve::<Search>(shared, job),
        _ => Err(Fault::new("the studio does not know this job")),
    }
}
