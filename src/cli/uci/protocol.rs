//! The commands of UCI.

use std::time::Duration;

use super::search::{Order, share_of};
use super::table::{self, Table};
use super::{Protocol, first_word, number, one_line, send};
use crate::analysis::perft::perft;
use crate::cli::output;
use crate::kernel::{Body, Fault, Node, Result, Side};
use crate::notation::uci::{self, Dialect};
use crate::view::text;

const COMMANDS: [&str; 10] =
    ["uci", "isready", "setoption", "ucinewgame", "position", "go", "stop", "d", "xboard", "quit"];
/// Each number's name, default and largest value.
const SPINS: [(&str, usize, usize); 3] =
    [("Threads", 1, 256), ("Hash", 16, 65_536), ("MultiPV", 1, 500)];
const LIMITS: [&str; 11] = [
    "perft",
    "infinite",
    "depth",
    "mate",
    "nodes",
    "movetime",
    "wtime",
    "btime",
    "winc",
    "binc",
    "movestogo",
];

pub struct Uci;

impl Protocol for Uci {
    fn obey(&mut self, table: &mut Table, command: &str, rest: &str) -> Result<bool> {
        match command {
            "" | "isready" | "debug" => {}
            "stop" | "quit" => table.stop(false),
            _ => drop(table.finish()),
        }
        match command {
            "" | "stop" | "debug" => {}
            "quit" => return Ok(false),
            "uci" => introduce(table),
            "isready" => send("readyok"),
            "setoption" => set_option(table, rest)?,
            "ucinewgame" => table.choose(&table.name.clone()),
            "position" => set_position(table, rest)?,
            "go" => go(table, rest)?,
            "d" => {
                let node = table.now()?;
                output::line(text::board(node.position()));
                send(format!("Fen: {}", uci::fen::write(node.position())?));
                send(format!("Result: {}", table::result(&node).unwrap_or("*".into())));
            }
            _ => return Err(Fault::unknown("command", command, COMMANDS)),
        }
        Ok(true)
    }
}

fn introduce(table: &Table) {
    send(concat!("id name Heterodox ", env!("CARGO_PKG_VERSION")));
    send("id author the Heterodox developers");
    for (name, usual, most) in SPINS {
        send(format!("option name {name} type spin default {usual} min 1 max {most}"));
    }
    send("option name UCI_Chess960 type check default false");
    send(format!(
        "option name UCI_Variant type combo default {} var {}",
        table.name,
        table.games.names().join(" var ")
    ));
    send("option name VariantPath type string default <empty>");
    send("uciok");
}

fn set_option(table: &mut Table, text: &str) -> Result<()> {
    let text = text.strip_prefix("name").unwrap_or(text);
    let (name, value) = text.split_once(" value").unwrap_or((text, ""));
    let (name, value) = (name.trim(), value.trim());
    let spin = |index: usize| {
        let (name, _, most) = SPINS[index];
        let fits = number(value).ok().filter(|it| (1..=most).contains(it));
        fits.ok_or_else(|| Fault::new(format!("{name} is from 1 to {most}, not `{value}`")))
    };
    match name.to_lowercase().as_str() {
        "threads" => table.threads = spin(0)?,
        "hash" => table.hash = spin(1)?,
        "multipv" => table.lines = spin(2)?,
        "uci_chess960" => {
            table.wants_960 = value
                .to_lowercase()
                .parse()
                .map_err(|_| Fault::unknown("value", value, ["true", "false"]))?;
            table.choose(&table.name.clone());
        }
        "variantpath" if value.is_empty() || value == "<empty>" => {}
        "variantpath" => table.add_file(value.trim_matches('"').as_ref())?,
        "uci_variant" => {
            table.choose(value);
            let start = table.now()?;
            let (board, hands) = (
                start.position().board(),
                start.rules().hands().map_or(0, |_| start.rules().pieces().len()),
            );
            let (files, ranks, fen) =
                (board.files(), board.ranks(), uci::fen::write(start.position())?);
            send(format!(
                "info string variant {value} files {files} ranks {ranks} pocket {hands} template fairy startpos {fen}"
            ));
        }
        _ => {
            return Err(Fault::unknown(
                "option",
                name,
                SPINS.map(|it| it.0).into_iter().chain([
                    "UCI_Chess960",
                    "UCI_Variant",
                    "VariantPath",
                ]),
            ));
        }
    }
    Ok(())
}

fn set_position(table: &mut Table, text: &str) -> Result<()> {
    let (start, moves) = text.split_once("moves").unwrap_or((text, ""));
    let fen = match first_word(start) {
        ("startpos", "") => None,
        ("fen", fen) => Some(fen),
        _ => {
            return Err(Fault::new(
                "write `position startpos` or `position fen FEN`, and then any `moves`",
            ));
        }
    };
    let moves: Vec<&str> = moves.split_whitespace().collect();
    for warning in table.game()?.set(fen, &moves)? {
        send(format!("info string warning: {}", one_line(&warning)));
    }
    Ok(())
}

/// A GUI waits for an answer, so there is one even if there is nothing to play.
fn go(table: &mut Table, text: &str) -> Result<()> {
    if let ("perft", depth) = first_word(text) {
        let nodes = table.game().and_then(|game| {
            divide(game.dialect, &game.now()?.clone().without_counting(), number(depth)?)
        });
        send(format!("Nodes searched: {}", nodes.as_ref().unwrap_or(&0)));
        return nodes.map(drop);
    }
    let order = table.now().and_then(|node| order(text, node.position().flow().side));
    order.and_then(|order| table.think(order)).inspect_err(|_| send("bestmove (none)"))
}

fn order(text: &str, side: Side) -> Result<Order> {
    let (mut order, mut words) = (Order::default(), text.split_whitespace());
    let (mut clock, mut increment, mut moves_to_go) = (None, Duration::ZERO, None);
    while let Some(word) = words.next() {
        if word == "infinite" {
            order.is_endless = true;
            continue;
        } else if !LIMITS.contains(&word) {
            return Err(Fault::unknown("limit", word, LIMITS));
        }
        // A clock that has run out may be negative.
        let value = number::<i64>(words.next().unwrap_or_default())?.max(0).unsigned_abs();
        let (time, count) = (Duration::from_millis(value), value.clamp(1, 1000) as u32);
        match (word, side) {
            ("depth", _) => order.limits.depth = Some(count),
            ("mate", _) => order.limits.depth = Some(count * 2),
            ("nodes", _) => order.nodes = Some(value),
            ("movetime", _) => order.limits.time = Some(time),
            ("movestogo", _) => moves_to_go = Some(count),
            ("wtime", Side::White) | ("btime", Side::Black) => clock = Some(time),
            ("winc", Side::White) | ("binc", Side::Black) => increment = time,
            _ => {}
        }
    }
    order.limits.time =
        order.limits.time.or(clock.map(|clock| share_of(clock, increment, moves_to_go)));
    order.is_endless |=
        order.limits.time.is_none() && order.limits.depth.is_none() && order.nodes.is_none();
    Ok(order)
}

/// Sends the count for each first move, and gives their sum.
fn divide(dialect: Dialect, node: &Node, depth: u8) -> Result<u64> {
    let (mut lines, mut sum) = (String::new(), 0);
    dialect.each_move(node, &mut |text, next| {
        let nodes = count(dialect, &next, depth.saturating_sub(1))?;
        lines += &format!("{text}: {nodes}\n");
        sum += nodes;
        Ok(())
    })?;
    output::raw(&format!("{}\n", crate::view::fault::printable(&lines)));
    Ok(sum)
}

fn count(dialect: Dialect, node: &Node, depth: u8) -> Result<u64> {
    let has_extra_actions =
        node.rules().iter().any(|(_, rule)| matches!(rule.body, Body::Extra(_)));
    if depth == 0 || node.rules().phases().len() == 1 && !has_extra_actions {
        return perft(node, depth.into());
    }
    let mut sum = 0;
    dialect.each_move(node, &mut |_, next| {
        count(dialect, &next, depth - 1).map(|nodes| sum += nodes)
    })?;
    Ok(sum)
}
