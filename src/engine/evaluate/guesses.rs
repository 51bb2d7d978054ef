//! The weights that the engine starts from. They follow from the pieces' values and the game's aims.

use super::terms::{Layout, NEAR, Pair, Per, Term};
use super::terrain::{Terrain, Type};
use crate::engine::aims::Aims;

/// Shared among the pieces of a kind that a side must not run out of.
const SCARCITY: i32 = 900;
/// For a vital piece that is buried or carried.
const HELPLESS: i32 = 100;

pub fn guesses(layout: &Layout, terrain: &Terrain, aims: &Aims) -> Vec<Pair> {
    let mut weights = Vec::with_capacity(layout.len());
    for &term in Term::ALL {
        for index in 0..layout.range(term).len() {
            let (row, column) = (index / layout.columns(term), index % layout.columns(term));
            weights.push(match term.per() {
                _ if aims.giveaway => [if term == Term::Mobility { 3 } else { 0 }; 2],
                Per::Kind => of_kind(term, &terrain.types[row], column as i32),
                Per::Game => of_game(term, column as i32),
                Per::Field => [0; 2],
            });
        }
    }
    weights
}

fn of_kind(term: Term, piece: &Type, column: i32) -> Pair {
    let is_officer = !piece.is_pawn && !piece.is_king;
    match (term, column) {
        (Term::Number, _) if piece.is_vital => [SCARCITY - SCARCITY / (column + 1); 2],
        (Term::Hand, 0) => [piece.value + 20; 2],
        (Term::Stowed, _) => {
            let eighths = [3, 5, 2][column as usize];
            [piece.value * eighths / 8 - i32::from(piece.is_vital) * HELPLESS * (8 - eighths); 2]
        }
        (Term::Mobility, _) if is_officer => [6, 6],
        (Term::Threatened, 0 | 3) if !piece.is_king => [-(piece.value / 10).min(25); 2],
        (Term::Threatened, 1 | 4) if !piece.is_king => [-(piece.value / 8).min(40); 2],
        (Term::Defended, 1) if piece.is_pawn => [8, 8],
        (Term::Siege, 0) if !piece.is_king => [6, 1],
        (Term::Check, 0 | 2) if !piece.is_king => [35, 8],
        (Term::Distance, 1) if is_officer => [-2, -2],
        (Term::NearOwn, _) if !piece.is_king => {
            let (files, ranks) = (column / (2 * NEAR + 1), column % (2 * NEAR + 1) - NEAR);
            let shelter = if piece.is_pawn { 20 } else { 6 };
            [if files <= 1 && (1..=2).contains(&ranks) { shelter / ranks } else { 0 }, 0]
        }
        _ => [0; 2],
    }
}

fn of_game(term: Term, column: i32) -> Pair {
    match (term, column) {
        (Term::Besiegers, _) => [4 * column * column, 0],
        (Term::Breaches, _) => [10 * column, 2 * column],
        (Term::Assault, _) => [3, 1],
        (Term::Pawns, 0 | 1) => [-8, -12],
        (Term::Passed, _) => [48 >> (column % 8).min(7), 128 >> (column % 8).min(7)],
        (Term::Escort, _) => [0, 4 * column - 1],
        (Term::Goal, 0 | 2) => [150, 150],
        (Term::Territory, 2) => [16, 16],
        (Term::Territory, 3) => [12, 12],
        (Term::Lead, 0) => [0, 10],
        (Term::Lead, 2) => [0, 10],
        (Term::Turn, 0) => [14, 8],
        _ => [0; 2],
    }
}
