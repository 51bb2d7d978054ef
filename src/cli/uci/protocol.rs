//! The commands of UCI.

use std::time::Duration;

use super::clock::Clock;
use super::table::{self, Table};
use super::thinking::{BestMove, Go, Line, Value};
use super::{Protocol, Timing, first_word, number, one_line, perft, send};
use crate::cli::output;
use crate::engine::{Limits, Player};
use crate::kernel::{Fault, Result, Side};
use crate::notation::uci;
use crate::session::search::Order;
use crate::view::text;

const COMMANDS: [&str; 12] = [
    "uci",
    "debug",
    "isready",
    "setoption",
    "register",
    "ucinewgame",
    "position",
    "go",
    "stop",
    "ponderhit",
    "quit",
    "d",
];
const GO_WORDS: [&str; 13] = [
    "searchmoves",
    "ponder",
    "wtime",
    "btime",
    "winc",
    "binc",
    "movestogo",
    "depth",
    "nodes",
    "mate",
    "movetime",
    "infinite",
    "perft",
];

#[derive(Default)]
pub struct Uci {
    /// The words of the last `position`, before `moves` and after. A GUI sends the whole game for
    /// each move, and only what differs from these has to be played.
    last_position: Option<(Option<String>, Vec<String>)>,
    may_ponder: bool,
    /// While it ponders: the search that `ponderhit` starts.
    after_ponderhit: Option<Go>,
}

/// The first command in a line, and what follows it. UCI has unknown words skipped.
fn command(mut line: &str) -> (&str, &str) {
    loop {
        match first_word(line) {
            (word, rest) if word.is_empty() || COMMANDS.contains(&word) => return (word, rest),
            (_, rest) => line = rest,
        }
    }
}

/// Tells of a word that is skipped, since it may have been typed by hand.
fn ignore(fault: &Fault) {
    send(format!("info string ignored: {}", one_line(fault)));
}

impl Protocol for Uci {
    fn timing(&self, _: &Table, line: &str) -> Timing {
        match command(line).0 {
            "" | "debug" | "isready" | "register" | "stop" | "ponderhit" => Timing::Now,
            "go" => Timing::NextSearch,
            "quit" => Timing::Cancel,
            _ => Timing::Later,
        }
    }

    fn obey(&mut self, table: &mut Table, line: &str) -> Result<()> {
        let ((command, rest), (first, _)) = (command(line), first_word(line));
        if first != command {
            ignore(&Fault::unknown("command", first, COMMANDS));
        }
        match command {
            "uci" => introduce(table),
            "isready" => {
                if table.thinking.is_none() {
                    table.prepare();
                }
                send("readyok");
            }
            "setoption" => self.set_option(table, rest)?,
            "ucinewgame" => {
                self.last_position = None;
                table.reload();
            }
            "position" => self.set_position(table, rest).inspect_err(|_| table.lose_position())?,
            "go" => self.go(table, rest),
            "stop" | "quit" => table.stop_search(),
            "ponderhit" => {
                if let Some(go) = self.after_ponderhit.take() {
                    table.think(go).inspect_err(|_| send("bestmove (none)"))?;
                }
            }
            "d" => {
                let (node, _) = table.now()?;
                output::line(text::board(node.position()));
                send(format!("Fen: {}", uci::fen::write(node.position())?));
                send(format!("Result: {}", table::result(&node).unwrap_or("*")));
            }
            _ => {}
        }
        Ok(())
    }

    fn is_quit(&self, line: &str) -> bool {
        command(line).0 == "quit"
    }

    fn show(&self, &Line { rank, depth, ref value, nodes, time, ref moves }: &Line) {
        let score = match value {
            Value::Centipawns(lead) => format!("cp {lead}"),
            Value::Mate(moves) => format!("mate {moves}"),
        };
        let millis = time.as_millis();
        let speed = u128::from(nodes) * 1000 / millis.max(1);
        let pv = if moves.is_empty() { "" } else { " pv " };
        send(match depth {
            0 => format!("info depth 0 score {score}"),
            _ => format!(
                "info depth {depth} multipv {rank} score {score} nodes {nodes} nps {speed} time {millis}{pv}{moves}"
            ),
        });
    }

    fn conclude(&mut self, _: &mut Table, best: Option<BestMove>) -> Result<()> {
        self.after_ponderhit = None;
        send(match best {
            Some(BestMove { text, reply: Some(reply), .. }) if self.may_ponder => {
                format!("bestmove {text} ponder {reply}")
            }
            Some(BestMove { text, .. }) => format!("bestmove {text}"),
            None => "bestmove (none)".into(),
        });
        Ok(())
    }

    fn complain(&self, fault: &Fault) {
        send(format!("info string error: {}", one_line(fault)));
    }
}

fn introduce(table: &mut Table) {
    send(concat!("id name Heterodox ", env!("CARGO_PKG_VERSION")));
    send("id author the Heterodox developers");
    for table::Spin { name, value, least, most } in table.spins() {
        send(format!("option name {name} type spin default {value} min {least} max {most}"));
    }
    send("option name Ponder type check default false");
    send("option name UCI_Chess960 type check default false");
    send(format!(
        "option name UCI_Variant type combo default {} var {}",
        table.name,
        table.games.names().join(" var ")
    ));
    send("option name VariantPath type string default <empty>");
    send("uciok");
}

impl Uci {
    fn set_option(&mut self, table: &mut Table, text: &str) -> Result<()> {
        // The value is not split into words, since a path may hold any spaces.
        let (mut words, mut value) = (Vec::new(), text);
        while let (word, rest) = first_word(value)
            && !word.is_empty()
        {
            value = rest;
            match word {
                "name" => words.clear(),
                "value" => break,
                _ => words.push(word),
            }
        }
        let name = words.join(" ");
        if let Some(spin) = table.spins().into_iter().find(|it| it.name.eq_ignore_ascii_case(&name))
        {
            return spin.set(value);
        }
        let check = || {
            let checked = value.to_lowercase().parse();
            checked.map_err(|_| Fault::unknown("value", value, ["true", "false"]))
        };
        self.last_position = None;
        match name.to_lowercase().as_str() {
            "ponder" => self.may_ponder = check()?,
            "uci_chess960" => {
                table.dialect.is_960 = check()?;
                table.reload();
            }
            "variantpath" if value.is_empty() || value == "<empty>" => {}
            "variantpath" => table.add_file(value.trim_matches('"').as_ref())?,
            "uci_variant" => {
                table.choose(value);
                describe_variant(table)?;
            }
            _ => {
                let others = ["Ponder", "UCI_Chess960", "UCI_Variant", "VariantPath"];
                let names = table.spins().map(|it| it.name).into_iter().chain(others);
                ignore(&Fault::unknown("option", &name, names));
            }
        }
        Ok(())
    }

    fn set_position(&mut self, table: &mut Table, text: &str) -> Result<()> {
        let last = self.last_position.take();
        let mut words = text.split_whitespace();
        let start: Vec<&str> = words.by_ref().take_while(|&word| word != "moves").collect();
        let fen = match start.iter().position(|word| ["startpos", "fen"].contains(word)) {
            Some(at) => (start[at] == "fen").then(|| start[at + 1..].join(" ")),
            None => {
                return Err(Fault::new(
                    "write `position startpos` or `position fen FEN`, and then any `moves`",
                ));
            }
        };
        // These may be moves that lack the word `moves`.
        let skipped = start.iter().filter(|&&word| fen.is_none() && word != "startpos");
        skipped.for_each(|word| ignore(&Fault::unknown("word", word, ["startpos", "moves"])));
        let moves: Vec<String> = words.map(Into::into).collect();
        let shared = last.filter(|last| last.0 == fen).map_or(0, |(_, last_moves)| {
            last_moves.iter().zip(&moves).take_while(|(old, new)| old == new).count()
        });
        if shared > 0 {
            table.session()?.seek_turn(shared)?;
        } else {
            for warning in table.set_up(fen.as_deref())? {
                send(format!("info string warning: {}", one_line(&warning)));
            }
        }
        moves[shared..].iter().try_for_each(|text| table.play(text))?;
        self.last_position = Some((fen, moves));
        Ok(())
    }

    /// A GUI waits for an answer, so there is one even if there is nothing to play.
    fn go(&mut self, table: &mut Table, text: &str) {
        let (done, answer) = match first_word(text) {
            ("perft", depth) => (count_moves(table, depth), "Nodes searched: 0"),
            _ => (self.search(table, text), "bestmove (none)"),
        };
        if let Err(fault) = done {
            self.complain(&fault);
            send(answer);
        }
    }

    fn search(&mut self, table: &mut Table, text: &str) -> Result<()> {
        let (node, _) = table.now()?;
        if let Some((line, verdict)) = table::final_line(&node).zip(table::verdict(&node)) {
            send(format!("info string {verdict}"));
            self.show(&line);
        }
        let go = read_go(table, text)?;
        if !text.split_whitespace().any(|word| word == "ponder") {
            return table.think(go);
        }
        let order = Order { limits: Limits { time: None, ..go.order.limits }, ..go.order.clone() };
        table.think(Go { order, is_endless: true, ..go.clone() })?;
        self.after_ponderhit = Some(go);
        Ok(())
    }
}

/// Sends the line from which Fairy-Stockfish's GUIs learn the board.
fn describe_variant(table: &mut Table) -> Result<()> {
    let (start, _) = table.now()?;
    let (name, board, rules) = (&table.name, start.position().board(), start.rules());
    let (files, ranks, fen) = (board.files(), board.ranks(), uci::fen::write(start.position())?);
    let hands = rules.hands().map_or(0, |_| rules.pieces().len());
    send(format!(
        "info string variant {name} files {files} ranks {ranks} pocket {hands} template fairy startpos {fen}"
    ));
    Ok(())
}

fn count_moves(table: &mut Table, depth: &str) -> Result<()> {
    let (node, dialect) = table.now()?;
    let nodes = perft::divide(dialect, &node, number(depth)?)?;
    send(format!("Nodes searched: {nodes}"));
    Ok(())
}

fn read_go(table: &mut Table, text: &str) -> Result<Go> {
    let (node, dialect) = table.now()?;
    let (mut go, mut clock, mut has_clock) = (Go::default(), Clock::default(), false);
    let (mut words, mut has_nodes) = (text.split_whitespace().peekable(), false);
    while let Some(word) = words.next() {
        let mut argument = || words.next_if(|next| !GO_WORDS.contains(next));
        match word {
            "ponder" => {}
            "infinite" => go.is_endless = true,
            "searchmoves" => {
                let moves = std::iter::from_fn(argument).map(|text| dialect.read(&node, text));
                go.moves.extend(moves.filter_map(|read| read.inspect_err(ignore).ok()));
            }
            _ if !GO_WORDS.contains(&word) => ignore(&Fault::unknown("limit", word, GO_WORDS)),
            _ => {
                // A clock that has run out may be negative, which the cast turns into 0.
                let value = number::<f64>(argument().unwrap_or_default()).inspect_err(ignore);
                let Ok(value) = value.map(|value| value as u64) else { continue };
                let (time, count) = (Duration::from_millis(value), value.min(1000) as u32);
                match (word, node.position().flow().side) {
                    ("depth", _) => go.order.limits.depth = Some(count),
                    ("mate", _) => go.order.mate = Some(count.max(1)),
                    ("nodes", _) => {
                        (go.order.player, has_nodes) = (Player::Nodes(value.max(1)), true)
                    }
                    ("movetime", _) => go.order.limits.time = Some(time),
                    ("movestogo", _) => clock.moves_to_go = count,
                    ("wtime", Side::White) | ("btime", Side::Black) => {
                        (clock.left, has_clock) = (time, true);
                    }
                    ("winc", Side::White) | ("binc", Side::Black) => clock.increment = time,
                    _ => {}
                }
            }
        }
    }
    let limits = &mut go.order.limits;
    let share = has_clock.then(|| clock.share(table.overhead()));
    limits.time = limits.time.into_iter().chain(share).min();
    go.is_endless |=
        limits.time.is_none() && limits.depth.or(go.order.mate).is_none() && !has_nodes;
    Ok(go)
}
