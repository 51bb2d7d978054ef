//! The back end in WebAssembly. Each of the page's workers runs one copy of it.
//!
//! One worker holds the tab's table. The others run the engine and the [`tools`], so that ending one
//! loses nothing. The JavaScript in this folder starts them, and keeps the games in the browser.

#[expect(unsafe_code, reason = "only so can WebAssembly export a function")]
mod exports;
mod tools;

use std::time::Duration;

use serde::Deserialize;
use serde_json::{Value, json};

use super::kept::Kept;
use super::menu::Menu;
use super::message::{Envelope, Notice, Reply, Request, Seat, explain};
use super::table::{Asker, Origin, Sent, Snapshot, Table, search};
use super::upload::{self, Opened};
use super::{library, scripts};
use crate::host::browser;
use crate::kernel::{Fault, Result, Side};
use crate::script::catalog::Kind;
use crate::session::Session;
use tools::{Job, Tools};

const IDLE: Duration = Duration::from_secs(3600);

#[derive(Deserialize)]
#[serde(tag = "do", rename_all = "lowercase")]
enum Order {
    /// Lays the table with a stored game. After a crash it is `halted`, lest it crash again.
    Join { kept: String, seat: Option<Seat>, halted: Option<String> },
    /// What another worker's search has come to.
    Searched { ticket: u64, action: Option<String>, error: Option<String> },
    #[serde(untagged)]
    Job(Job),
    #[serde(untagged)]
    Request(Request),
}

#[derive(Default)]
struct Studio {
    menu: Menu,
    table: Option<Table>,
    seat: Option<Side>,
    snapshot: Snapshot,
    sent: Sent,
    /// The game as the page last stored it.
    written: String,
    tools: Tools,
}

impl Studio {
    fn receive(&mut self, message: &[u8]) {
        let Envelope { id, request } =
            serde_json::from_slice(message).expect("the page sends JSON");
        let reply = Reply::new(id, |message| browser::send(&message));
        let answered = match (serde_json::from_value(request), &mut self.table) {
            (Ok(Order::Request(Request::Command(command))), Some(table)) => {
                table.attend(true);
                table.answer(command, Asker { seat: self.seat, is_guest: false }, reply)
            }
            (Ok(order), _) => Some((reply, self.obey(order))),
            (Err(_), _) => Some((reply, Err(Fault::new("the studio does not know this request")))),
        };
        // A change goes out before the answer to the request that made it.
        self.publish();
        answered.into_iter().for_each(|(reply, answer)| reply.send(answer));
    }

    fn attend(&mut self) -> Duration {
        self.table.iter_mut().for_each(|table| table.attend(true));
        self.publish();
        self.table.as_ref().map_or(IDLE, |table| table.patience(true))
    }

    fn publish(&mut self) {
        if let Some(table) = &mut self.table {
            match table.changes(None).map(|kept| kept?.to_json()) {
                Some(Ok(kept)) if kept != self.written => {
                    browser::send(&json!({ "kept": kept }).to_string());
                    self.written = kept;
                }
                Some(Err(fault)) => {
                    browser::send(&json!({ "unkept": explain(&fault) }).to_string())
                }
                _ => {}
            }
            table.show(&mut self.snapshot);
        }
        let changes = self.sent.catch_up(&self.snapshot, self.seat);
        if changes != "{}" {
            browser::send(&changes);
        }
    }

    fn obey(&mut self, order: Order) -> Result<Value> {
        let request = match order {
            Order::Join { kept, seat, halted } => {
                self.seat = seat.map(|it| it.0);
                self.join(kept, halted);
                return Ok(Value::Null);
            }
            Order::Searched { ticket, action, error } => {
                search::deliver(ticket, action, error);
                return Ok(Value::Null);
            }
            Order::Job(job) => return self.tools.run(job),
            Order::Request(request) => request,
        };
        match request {
            Request::Catalog => Ok(json!({
                "variants": self.menu.entries(Kind::Variant),
                "modifiers": self.menu.entries(Kind::Modifier),
            })),
            Request::Describe(choice) => self.menu.describe(choice),
            Request::Start(choice) => stored(self.menu.load(choice)?),
            Request::Follow { link } => stored(upload::follow(&link)?),
            Request::Open { name, bytes, number } => match upload::open(&name, &bytes, number)? {
                Opened::Game(session) => stored(*session),
                Opened::Titles(titles) => Ok(titles.into()),
            },
            Request::Sit { seat } => {
                self.seat = seat.map(|it| it.0);
                Ok(Value::Null)
            }
            Request::Question(question) => library::answer(question),
            Request::Command(_) => Err(Fault::new("this tab has no game")),
            Request::Write { .. }
            | Request::Invite { .. }
            | Request::Close { .. }
            | Request::Reopen { .. } => Err(Fault::new("only `heterodox serve` can do that")),
        }
    }

    fn join(&mut self, kept: String, halted: Option<String>) {
        (self.table, self.snapshot, self.sent) = Default::default();
        let table = Kept::parse("the stored game", &kept).and_then(|kept| {
            let mut origin = Origin::kept(kept);
            self.menu.add(&origin.spec);
            self.snapshot.set("scripts", &scripts::own(&origin.spec));
            (origin.open)().map_err(|error| error.fault)
        });
        match table {
            Ok(mut table) => {
                if let Some(cause) = halted {
                    let headline = "The script was stopped. The game and your text are safe.";
                    table.stop(Notice::error(headline, &Fault::new(cause)));
                }
                (self.table, self.written) = (Some(table), kept);
            }
            Err(fault) => {
                self.snapshot
                    .set("notices", &[Notice::error("This game cannot be opened.", &fault)]);
            }
        }
    }
}

/// A new game as the page stores it.
fn stored(session: Session) -> Result<Value> {
    let kept = Table::new(session).changes(None).expect("a new table has something to keep");
    kept?.to_json().map(Value::from)
}
