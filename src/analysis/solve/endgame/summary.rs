//! What a table comes to.

use std::cmp::Reverse;
use std::sync::Arc;

use super::{Material, Table, Tables};
use crate::analysis::solve::Progress;
use crate::analysis::solve::reading::is_won_by_mate;
use crate::host::thread::parallel::*;
use crate::kernel::{Action, Fault, Kind, Node, Result, Rules, Side};

/// It counts the legal positions in which White is to move and the game is not decided.
pub struct Summary {
    pub material: Material,
    pub positions: u64,
    pub won: u64,
    pub lost: u64,
    pub longest: Option<Longest>,
    /// Nothing wins but checkmate.
    pub is_by_mate: bool,
}

/// One of the wins that take White the most moves.
pub struct Longest {
    pub moves: u32,
    /// It does not judge counted endings.
    pub node: Node,
    pub line: Vec<Action>,
}

#[derive(Clone, Copy, Default)]
struct Count {
    /// Lost, drawn and won.
    results: [u64; 3],
    /// Its turns and its slot.
    longest: Option<(u32, Reverse<usize>)>,
}

impl Count {
    fn plus(self, other: Self) -> Self {
        let results = [0, 1, 2].map(|it| self.results[it] + other.results[it]);
        Self { results, longest: self.longest.max(other.longest) }
    }
}

impl Tables {
    /// Builds a material's table if need be, and sums it up.
    pub fn summary(&mut self, material: &Material, progress: Progress<'_>) -> Result<Summary> {
        self.build(material, progress)?;
        let table = self.table(material).expect("it has just been built");
        let counts = (0..table.index.anchors.len()).into_par_iter().map(|it| self.count(table, it));
        let Count { results: [lost, drawn, won], longest } =
            counts.try_reduce(Count::default, |one, other| Ok(one.plus(other)))?;
        if lost + drawn + won == 0 {
            return Err(self.illegal(table)?);
        }
        let longest = match longest {
            Some((turns, Reverse(slot))) => {
                let mut stage = self.stage(&table.index);
                stage.set_up(slot)?;
                let node = stage.node;
                Some(Longest { moves: turns.div_ceil(2), line: self.line(&node, progress)?, node })
            }
            None => None,
        };
        Ok(Summary {
            material: material.clone(),
            positions: lost + drawn + won,
            won,
            lost,
            longest,
            is_by_mate: is_won_by_mate(&self.rules, false),
        })
    }

    fn count(&self, table: &Table, anchor: usize) -> Result<Count> {
        let (index, mut count) = (&table.index, Count::default());
        let mut stage = self.stage(index);
        for slot in (2 * anchor * index.block..).take(index.block) {
            let value = table.value(slot);
            // A mated White has lost, but a position that White has won before moving is none of play.
            if (value.margin <= 0 || value.turns > 0)
                && let Some(position) = stage.place(slot)?
                && position.flaws(&self.rules)?.is_empty()
            {
                count.results[(value.margin + 1) as usize] += u64::from(index.anchors[anchor].1);
                let win = (value.margin > 0).then_some((value.turns, Reverse(slot)));
                count.longest = count.longest.max(win);
            }
        }
        Ok(count)
    }

    /// Why a table has no position to count.
    fn illegal(&self, table: &Table) -> Result<Fault> {
        let (material, mut stage) = (&table.index.material, self.stage(&table.index));
        let fault = Fault::new(format!("this game has no undecided position of {material}"));
        for slot in 0..table.index.block {
            let flaws = stage.place(slot)?.map(|it| it.flaws(&self.rules)).transpose()?;
            if let Some(flaw) = flaws.iter().flatten().find(|flaw| flaw.square.is_none()) {
                let side = self.rules.side_name(flaw.side);
                return Ok(fault.with_note(format!("{side} {}", flaw.says)));
            }
        }
        Ok(fault)
    }
}

/// What each of some kinds does with its king against a bare king, as far as that is quickly told. There
/// is no answer in a game that has not one sort of king.
pub fn against_bare_king(rules: &Arc<Rules>, kinds: &[Kind]) -> Vec<(Kind, Summary)> {
    /// Enough for three pieces on 12x12, or on 8x8 with no symmetry and four promotions.
    const MEMORY: usize = 16 << 20;
    /// The slots of all tables, after which no further kind is tried.
    const SLOTS: usize = 1_500_000;
    let mut royals = rules.royal_kinds().iter();
    let (Some(king), None, [_, ..]) = (royals.next(), royals.next(), kinds) else {
        return Vec::new();
    };
    let Ok(tables) = Tables::new(rules) else { return Vec::new() };
    let (mut tables, mut found) = (Tables { memory: MEMORY, ..tables }, Vec::new());
    for &kind in kinds.iter().filter(|&&kind| kind != king) {
        let pieces = [(Side::White, king), (Side::White, kind), (Side::Black, king)];
        match tables.summary(&Material::new(rules, pieces), &|_| Ok(())) {
            Ok(summary) => found.push((kind, summary)),
            Err(_) => break,
        }
        if tables.tables.iter().map(|it| it.values.len()).sum::<usize>() > SLOTS {
            break;
        }
    }
    found
}
