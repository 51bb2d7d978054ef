//! The commands of XBoard's protocol, version 2.

use std::time::Duration;

use super::search::{Order, announce, share_of};
use super::table::{self, Table};
use super::{Protocol, number, send};
use crate::kernel::{Fault, Result, Side};
use crate::notation::uci::setup;

/// The games that XBoard sets up by itself.
const KNOWN: [&str; 23] = [
    "normal",
    "nocastle",
    "fischerandom",
    "knightmate",
    "berolina",
    "3check",
    "makruk",
    "shatranj",
    "asean",
    "seirawan",
    "crazyhouse",
    "suicide",
    "giveaway",
    "losers",
    "atomic",
    "capablanca",
    "gothic",
    "janus",
    "caparandom",
    "grand",
    "shogi",
    "xiangqi",
    "chess",
];
/// What a GUI may say that needs no answer and changes nothing.
const REMARKS: [&str; 17] = [
    "", "accepted", "rejected", "random", "hard", "easy", "computer", "name", "rating", "ics",
    "otim", "draw", "hint", "bk", ".", "put", "hover",
];

#[derive(Default)]
pub struct XBoard {
    /// The side that the engine plays, unless it only follows the game.
    side: Option<Side>,
    is_analysing: bool,
    order: Order,
    clock: Option<Duration>,
    increment: Duration,
    moves_a_period: u32,
}

impl Protocol for XBoard {
    fn obey(&mut self, table: &mut Table, command: &str, rest: &str) -> Result<bool> {
        match command {
            _ if REMARKS.contains(&command) => {}
            "?" if !self.is_analysing => table.stop(false),
            "time" => {
                self.clock = Some(Duration::from_millis(number::<i32>(rest)?.max(0) as u64 * 10))
            }
            "post" | "nopost" => self.order.hides_thinking = command == "nopost",
            "ping" if self.is_analysing => send(format!("pong {rest}")),
            _ => {
                if ["quit", "new", "force", "result", "exit"].contains(&command) {
                    table.stop(true);
                }
                if let Some(text) = table.finish() {
                    table.game()?.play(&text)?;
                }
                self.change(table, command, rest)?;
                if self.is_analysing && command != "quit" {
                    table.think(Order { is_endless: true, ..Order::default() })?;
                }
            }
        }
        Ok(command != "quit")
    }
}

impl XBoard {
    /// Obeys a command that needs the engine to be idle.
    fn change(&mut self, table: &mut Table, command: &str, rest: &str) -> Result<()> {
        let seconds = |text: &str| {
            Duration::try_from_secs_f64(number(text)?)
                .map_err(|_| Fault::new(format!("`{text}` is not a time")))
        };
        match command {
            "quit" | "?" => {}
            "protover" => introduce(table),
            "ping" => send(format!("pong {rest}")),
            "new" | "variant" => {
                let name = if command == "new" { "normal" } else { rest };
                table.choose(name);
                if command == "new" {
                    (self.side, self.order.limits.depth) = (Some(Side::Black), None);
                } else if !KNOWN.contains(&name) {
                    setup::lines(&table.now()?)?.into_iter().for_each(send);
                }
            }
            "force" | "result" => self.side = None,
            "analyze" | "exit" => (self.is_analysing, self.side) = (command == "analyze", None),
            "go" | "playother" => {
                let side = table.now()?.position().flow().side;
                self.side = Some(if command == "go" { side } else { side.other() });
                self.reply(table)?;
            }
            "setboard" => drop(table.game()?.set(Some(rest), &[])?),
            "undo" | "remove" => table.game()?.take_back(if command == "undo" { 1 } else { 2 }),
            "cores" => table.threads = number::<u8>(rest)?.max(1).into(),
            "memory" => table.hash = number::<u16>(rest)?.max(1).into(),
            "sd" => self.order.limits.depth = Some(number(rest)?),
            "st" => self.order.limits.time = Some(seconds(rest)?),
            "level" => {
                let [moves, base, increment] = rest.split_whitespace().collect::<Vec<_>>()[..]
                else {
                    return Err(Fault::new("write `level MOVES MINUTES INCREMENT`"));
                };
                let (minutes, more) = base.split_once(':').unwrap_or((base, "0"));
                (self.moves_a_period, self.increment) = (number(moves)?, seconds(increment)?);
                (self.clock, self.order.limits.time) = (
                    Some(seconds(minutes)?.saturating_mul(60).saturating_add(seconds(more)?)),
                    None,
                );
            }
            "option" => match rest.strip_prefix("VariantPath=") {
                Some("") => {}
                Some(path) => table.add_file(path.as_ref()).map(|()| introduce(table))?,
                None => send(format!("Error (unknown option): {rest}")),
            },
            "lift" => highlight(table, rest)?,
            "usermove" => self.user_move(table, rest)?,
            _ => send(format!("Error (unknown command): {command}")),
        }
        Ok(())
    }

    fn user_move(&mut self, table: &mut Table, text: &str) -> Result<()> {
        let game = table.game()?;
        let castled = || {
            let node = game.now().ok()?;
            let mut actions = game.dialect.actions(node, None).ok()?.into_iter();
            Some(
                actions
                    .find(|(_, action)| {
                        node.rules().action_rule(*action).san.as_deref() == Some(text)
                    })?
                    .0,
            )
        };
        if game.play(&castled().unwrap_or(text.into())).is_err() {
            send(format!("Illegal move: {text}"));
            return Ok(());
        }
        announce(game.now()?);
        self.reply(table)
    }

    fn reply(&self, table: &mut Table) -> Result<()> {
        const WITHOUT_A_CLOCK: Duration = Duration::from_secs(5);
        let node = table.now()?;
        if self.side != Some(node.position().flow().side) || table::result(&node).is_some() {
            return Ok(());
        }
        let made = table.game()?.moves_made() as u32 / 2;
        let to_go = made.checked_rem(self.moves_a_period).map(|made| self.moves_a_period - made);
        let by_clock = self.clock.map(|clock| share_of(clock, self.increment, to_go));
        let mut order = self.order;
        order.limits.time =
            order.limits.time.map(|time| time * 9 / 10).or(by_clock).or(Some(WITHOUT_A_CLOCK));
        table.think(order)
    }
}

fn introduce(table: &Table) {
    let mut names = table.games.names();
    names.retain(|name| name != "chess");
    send(concat!("feature done=0 myname=\"Heterodox ", env!("CARGO_PKG_VERSION"), "\""));
    send(
        "feature setboard=1 usermove=1 ping=1 time=1 memory=1 smp=1 playother=1 highlight=1 colors=0 draw=0 name=0 sigint=0",
    );
    send(format!("feature variants=\"{}\"", names.join(",")));
    send("feature option=\"VariantPath -file \"");
    send("feature done=1");
}

/// Marks the squares that a lifted piece may go to, so that XBoard need not know the rules.
fn highlight(table: &mut Table, lifted: &str) -> Result<()> {
    let (dialect, node) = (table.game()?.dialect, table.now()?);
    let board = node.position().board();
    let starts_there = |action: &&crate::kernel::Action| {
        action.from().is_some_and(|it| dialect.square(&node, it) == lifted)
    };
    let actions: Vec<_> = node.playable().iter().filter(starts_there).collect();
    let colour = |square| match actions.iter().find(|action| action.to() == Some(square)) {
        None => '1',
        Some(action) if action.becomes().is_some() => 'M',
        Some(action) if action.is_capture() => 'R',
        Some(_) => 'Y',
    };
    // XBoard would read neighbouring digits as one number.
    let row = |rank| {
        let colours: Vec<char> = board.rank(rank, 0).map(colour).collect();
        let runs = colours.chunk_by(|a, b| (*a, *b) == ('1', '1'));
        runs.map(|run| if run[0] == '1' { run.len().to_string() } else { run[0].into() })
            .collect::<String>()
    };
    if !actions.is_empty() {
        send(format!(
            "highlight {}",
            (0..board.ranks()).rev().map(row).collect::<Vec<_>>().join("/")
        ));
    }
    Ok(())
}
