//! What holds in every game of every script. A script joins by existing.

use super::combinations::hosted;
use super::{bases, built_in, each, seeds};
use crate::analysis::playout::Playout;
use crate::game::Game;
use crate::kernel::{Action, Fault, Node, Result};
use crate::notation::{fen, san, uci};
use crate::record::SavedGame;
use crate::script::catalog::Kind;
use crate::script::{GameOption, Spec, Value, Variant};

macro_rules! ensure {
    ($holds:expr, $($cause:tt)*) => {
        if !$holds {
            return Err(Fault::new(format!($($cause)*)));
        }
    };
}

/// How long a game is, and how often it is looked at.
#[derive(Clone, Copy)]
pub struct Depth {
    pub length: usize,
    /// Odd, so that both sides' turns come up.
    pub spacing: usize,
}

/// Long enough for endgames and further rounds, and thin enough for hundreds of games.
pub const SAMPLED: Depth = Depth { length: 240, spacing: 11 };
const CLOSE: Depth = Depth { length: 150, spacing: 1 };
/// How many actions are taken back.
const UNDONE: usize = 40;

/// Plays a random game, and holds its positions to every property.
pub fn verify(variant: &Variant, seed: u64, depth: Depth) -> Result<Game, String> {
    let mut ids = Vec::new();
    play(variant, seed, depth, &mut ids).map_err(|fault| {
        format!("{} --seed {seed} --moves \"{}\"\n  {fault}", variant.spec, ids.join(" "))
    })
}

fn play(variant: &Variant, seed: u64, depth: Depth, ids: &mut Vec<String>) -> Result<Game> {
    // Odd games lean towards captures, so the first one does.
    let mut playout = Playout::new(seed, seed as usize + 1);
    let mut game = Game::new(Node::start(&variant.rules, seed)?);
    ensure!(game.now().outcome().is_none(), "the game is over at the start");
    let mut trail: Vec<Node> = Vec::new();
    loop {
        let node = game.now().clone();
        let action = playout.pick(node.actions()).filter(|_| ids.len() < depth.length);
        let stage =
            |node: &Node| (*node.position().board(), node.position().phase().is_interlude());
        let is_new_stage = trail.last().is_some_and(|last| stage(last) != stage(&node));
        if ids.len().is_multiple_of(depth.spacing) || is_new_stage || action.is_none() {
            ids_are_unique_and_as_the_reference_has_them(&node)?;
            fen_round_trips(&node)?;
            let mut some = (0..3).filter_map(|_| playout.pick(node.actions())).chain(action);
            some.try_for_each(|action| names_round_trip(&node, action))?;
        }
        let Some(action) = action else { break };
        ids.push(node.id(action));
        game.play(action)?;
        trail.push(node);
    }
    pgn_round_trips(variant, seed, &game)?;
    undo_restores(game.clone(), trail)?;
    Ok(game)
}

pub fn sorted_ids(node: &Node) -> Vec<String> {
    node.sorted_ids(node.playable())
}

fn ids_are_unique_and_as_the_reference_has_them(node: &Node) -> Result<()> {
    let (ids, reference) = (sorted_ids(node), node.reference_ids()?);
    let twice = ids.windows(2).find(|pair| pair[0] == pair[1]);
    ensure!(twice.is_none(), "two actions have one id: {twice:?}");
    let only = |a: &[String], b: &[String]| -> Vec<String> {
        a.iter().filter(|id| !b.contains(id)).cloned().collect()
    };
    ensure!(
        ids == reference,
        "the tables alone give {:?}, and the reference alone {:?}",
        only(&ids, &reference),
        only(&reference, &ids)
    );
    Ok(())
}

fn fen_round_trips(node: &Node) -> Result<()> {
    let text = fen::write(node.position())?;
    let (read, warnings) = fen::read_with_warnings(node.rules(), &text)?;
    ensure!(warnings.is_empty(), "the FEN {text} draws a warning: {}", warnings[0]);
    let again = fen::write(read.position())?;
    ensure!(again == text, "the FEN {text} comes back as {again}");
    ensure!(read.key() == node.key(), "the FEN {text} gives another key");
    let for_a_gui = uci::fen::write(node.position())?;
    if for_a_gui != text {
        let again = fen::write(fen::read(node.rules(), &for_a_gui)?.position())?;
        ensure!(again == text, "the FEN {for_a_gui} is read as {again}, and not as {text}");
    }
    // FEN holds no history, so only what a rule refuses for the history's sake may be new.
    let (ids, read_ids) = (sorted_ids(node), sorted_ids(&read));
    if ids != read_ids {
        let fresh = Node::new(node.position().clone())?;
        ensure!(sorted_ids(&fresh) == read_ids, "the FEN {text} gives other actions");
    } else if ids.is_empty() {
        let [winner, read] = [node, &read].map(|node| node.outcome().map(|it| it.winner()));
        ensure!(winner == read, "the FEN {text} gives another result");
    }
    Ok(())
}

fn names_round_trip(node: &Node, action: Action) -> Result<()> {
    for text in [node.id(action), san::write(node, action)?] {
        let read = san::read(node, &text)?;
        ensure!(read == action, "{text} is {}, but reads as {}", node.id(action), node.id(read));
    }
    Ok(())
}

fn pgn_round_trips(variant: &Variant, seed: u64, game: &Game) -> Result<()> {
    let text = SavedGame::new(variant.clone(), seed, game.clone()).to_pgn()?;
    let opened = SavedGame::parse("saved.pgn", &text)?;
    ensure!(opened.game.actions() == game.actions(), "other actions come back from\n{text}");
    ensure!(opened.game.now().position() == game.now().position(), "another end from\n{text}");
    ensure!(opened.to_pgn()? == text, "another text comes back from\n{text}");
    Ok(())
}

fn undo_restores(mut game: Game, trail: Vec<Node>) -> Result<()> {
    for (ply, node) in trail.iter().enumerate().rev().take(UNDONE) {
        game.undo()?;
        let now = game.now();
        ensure!(
            now.position() == node.position()
                && (now.key(), now.actions()) == (node.key(), node.actions()),
            "undo does not restore the position after {ply} actions"
        );
    }
    Ok(())
}

fn load(spec: &Spec) -> Result<Variant, String> {
    Variant::load(spec).map_err(|fault| format!("{spec}\n  {fault}"))
}

/// Every built-in variant and modifier, and every example.
fn scripts() -> Vec<Spec> {
    let named = |base: String| Spec { base, ..Spec::default() };
    let bases = bases().into_iter().map(named);
    bases.chain(built_in(Kind::Modifier).iter().map(|name| hosted(name).spec)).collect()
}

#[test]
fn every_script_keeps_the_properties() {
    each(&scripts(), |spec| {
        let variant = load(spec)?;
        seeds(2).try_for_each(|seed| verify(&variant, seed, CLOSE).map(drop))
    });
}

/// Each other value that an option lists, or the ends of its range.
fn other_values(option: &GameOption) -> Vec<Value> {
    let mut values = match (&option.default, &option.range) {
        (&Value::Bool(default), _) => vec![Value::Bool(!default)],
        (_, Some(range)) => vec![Value::Int(*range.start()), Value::Int(*range.end())],
        _ => option.choices.clone(),
    };
    values.retain(|value| *value != option.default);
    values
}

#[test]
fn every_option_keeps_the_properties() {
    each(&scripts(), |spec| {
        let variant = load(spec)?;
        let own = variant.modifiers.first().filter(|_| !spec.modifiers.is_empty());
        let own = &own.unwrap_or(&variant.lineage[0]).name;
        for option in variant.options.iter().filter(|option| option.script == *own) {
            for value in other_values(option) {
                let mut spec = spec.clone();
                spec.set(&option.name, &value.to_string());
                let variant = load(&spec)?;
                seeds(1).try_for_each(|seed| verify(&variant, seed, SAMPLED).map(drop))?;
            }
        }
        Ok(())
    });
}
