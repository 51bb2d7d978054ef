//! A combination of scripts either plays or is refused with a reason.

use std::sync::LazyLock;

use super::properties::{SAMPLED, sorted_ids, verify};
use super::{bases, built_in, each, seeds};
use crate::game::Game;
use crate::kernel::Node;
use crate::notation::fen;
use crate::notation::ini::Ini;
use crate::script::catalog::{self, Kind};
use crate::script::{Spec, Variant};

/// The bases that are tried with each pair of modifiers.
pub const PAIRED: [&str; 2] = ["chess", "double-domination"];

/// The game, or else why it is refused. Any other failure is an error.
pub fn combine(base: &str, modifiers: &[&String]) -> Result<Result<Variant, String>, String> {
    let modifiers = modifiers.iter().map(|&name| name.clone()).collect();
    let spec = Spec { base: base.into(), modifiers, ..Spec::default() };
    match Variant::try_load(&spec) {
        Ok(variant) => Ok(Ok(variant)),
        Err(error) if error.refusal.is_some() => Ok(Err(error.refusal.unwrap_or_default())),
        Err(error) if error.fault.cause().ends_with("cannot be combined") => {
            Ok(Err(error.fault.cause().into()))
        }
        Err(error) => Err(format!("{spec}\n  {error}")),
    }
}

/// A modifier on the plainest base that it suits.
pub fn hosted(modifier: &String) -> Variant {
    let mut bases = PAIRED.map(String::from).into_iter().chain(built_in(Kind::Variant));
    bases.find_map(|base| combine(&base, &[modifier]).unwrap().ok()).expect("it suits no base")
}

/// These stand for the games that Fairy-Stockfish has too, which are made of the same few rules.
const TYPICAL: [&str; 10] = [
    "chess",
    "antichess",
    "atomic",
    "crazyhouse",
    "extinction",
    "grand",
    "horde",
    "shogi",
    "three-check",
    "xiangqi",
];

fn is_much_like_others(base: &str) -> bool {
    static THEIRS: LazyLock<Vec<String>> = LazyLock::new(|| {
        let ours = Ini::built_in().names().filter_map(|name| catalog::find(Kind::Variant, name));
        ours.map(|about| about.name).collect()
    });
    THEIRS.iter().any(|name| name == base) && !TYPICAL.contains(&base)
}

/// A game that is much like many others is played under just one modifier. The page of modifiers
/// loads it under all.
fn tried_with<'a>(base: &str, modifiers: &'a [String]) -> Vec<&'a String> {
    let pick = base.bytes().map(usize::from).sum::<usize>() % modifiers.len();
    let is_sampled = seeds(1).count() == 1 && is_much_like_others(base);
    if is_sampled { vec![&modifiers[pick]] } else { modifiers.iter().collect() }
}

#[test]
fn every_base_takes_each_modifier_or_says_why_not() {
    let modifiers = built_in(Kind::Modifier);
    each(&bases(), |base| {
        let modifiers = tried_with(base, &modifiers);
        let attempt = |modifier| match combine(base, &[modifier])? {
            Ok(variant) => seeds(1).try_for_each(|seed| verify(&variant, seed, SAMPLED).map(drop)),
            Err(_) => Ok(()),
        };
        let failures: Vec<String> =
            modifiers.into_iter().filter_map(|it| attempt(it).err()).collect();
        if failures.is_empty() { Ok(()) } else { Err(failures.join("\n")) }
    });
}

#[test]
fn each_pair_of_modifiers_plays_the_same_in_either_order() {
    let modifiers = built_in(Kind::Modifier);
    let mut cases = Vec::new();
    for (index, first) in modifiers.iter().enumerate() {
        for second in &modifiers[index + 1..] {
            cases.extend(PAIRED.map(|base| (base, first, second)));
        }
    }
    each(&cases, |&(base, first, second)| {
        let differs = || format!("{base}+{first}+{second} depends on the order of its modifiers");
        match (combine(base, &[first, second])?, combine(base, &[second, first])?) {
            (Ok(one), Ok(other)) => seeds(1).try_for_each(|seed| {
                let game = verify(&one, seed, SAMPLED)?;
                follows(&other, seed, &game).ok_or_else(differs)
            }),
            (Err(one), Err(other)) if one == other => Ok(()),
            _ => Err(differs()),
        }
    });
}

/// Succeeds if a game runs through the same positions and actions under another variant.
fn follows(variant: &Variant, seed: u64, game: &Game) -> Option<()> {
    let (mut own, mut other) = (game.start().clone(), Node::start(&variant.rules, seed).ok()?);
    for &action in game.actions() {
        other = other.play(other.find(&own.id(action))?).ok()?;
        own = own.play(action).ok()?;
        (sorted_ids(&own) == sorted_ids(&other)).then_some(())?;
    }
    (fen::write(own.position()) == fen::write(other.position())).then_some(())
}
