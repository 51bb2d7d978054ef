//! "Make it the start".

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::text::Text;
use super::{Amended, Workbench, check_playable, starts};
use crate::kernel::{Board, Body, Edit, Fault, Position, Result, Rule, Side, Square};
use crate::script::{Statement, Variant, quote};
use crate::view::svg::capital;

/// Where the pieces stand, and who is to move.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Layout {
    /// The owner and the letter of each piece, by its square's name.
    #[cfg_attr(test, ts(type = "Record<string, [Side | null, string]>"))]
    pub(super) pieces: BTreeMap<String, (Option<Side>, String)>,
    pub(super) turn: Side,
}

impl Layout {
    pub fn of(position: &Position) -> Self {
        let name = |square| position.board().coord(square).to_string();
        let pieces = position.pieces().map(|(at, side, kind)| (name(at), (side, kind.to_string())));
        Self { pieces: pieces.collect(), turn: position.flow().side }
    }

    /// A side's ranks, as `game.army` takes them.
    fn army(&self, board: &Board, side: Side) -> String {
        let letter = |square: Square| match self.pieces.get(&board.coord(square).to_string()) {
            Some((owner, letter)) if *owner == Some(side) => letter.as_str(),
            _ => ".",
        };
        let row = |rank| {
            let letters: String = board.row(side, rank).into_iter().map(letter).collect();
            if letters.trim_matches('.').is_empty() { String::new() } else { letters }
        };
        let rows: Vec<String> = (0..board.ranks()).map(row).collect();
        let used = rows.iter().rposition(|row| !row.is_empty()).map_or(0, |last| last + 1);
        format!("[{}]", rows[..used].iter().map(|it| quote(it)).collect::<Vec<_>>().join(", "))
    }

    fn lines(&self, board: &Board) -> String {
        let armies: Vec<_> = board.sides().iter().map(|it| (it, self.army(board, it))).collect();
        if armies.iter().all(|(_, army)| *army == armies[0].1) {
            return format!("game.armies({});", armies[0].1);
        }
        let line = |(side, army)| format!("game.army({}, {army});", quote(board.side_id(side)));
        armies.into_iter().map(line).collect::<Vec<_>>().join("\n")
    }

    fn check_is_start_of(&self, variant: &Variant) -> Result<()> {
        for start in starts(variant)? {
            let found = Self::of(start.position());
            let mut squares = self.pieces.keys().chain(found.pieces.keys());
            if let Some(at) = squares.find(|&at| self.pieces.get(at) != found.pieces.get(at)) {
                let cause =
                    format!("this game's rules do not let it start with {at} as it is here");
                return Err(Fault::new(cause));
            }
            check_playable(&start)?;
            if found.turn != self.turn {
                let side = capital(variant.rules.side_name(found.turn));
                return Err(Fault::new(format!("a game starts with {side} to move")));
            }
        }
        Ok(())
    }
}

impl Workbench<'_> {
    pub(super) fn set_start(&self, layout: &Layout) -> Result<Amended> {
        let rules = self.present()?.rules;
        let lines = layout.lines(rules.board());
        let is_owned = |it: &Statement| matches!(it.function(), Some("armies" | "army" | "put"));
        let bare = Text::without(self.text, is_owned);
        // A closure that runs at set-up may rearrange the armies. It goes only if it does.
        let shuffles = rules.iter().map(|(_, rule)| rule).filter(|rule| may_shuffle(rule));
        let removals: Vec<_> =
            shuffles.map(|rule| format!("game.remove({});", quote(&rule.name))).collect();
        let mut endings = vec![String::new(), removals.join("\n")];
        endings.dedup();
        let texts = endings.iter().flat_map(|ending| {
            let placed = bare.in_place(&lines).into_iter().chain([bare.clone().append(&lines)]);
            placed.map(|text| text.append(ending).finish())
        });
        let (text, _) = self.first_sound(texts, |after| layout.check_is_start_of(after))?;
        Ok(Amended { text, lines, ..Amended::default() })
    }
}

fn may_shuffle(rule: &Rule) -> bool {
    matches!(&rule.body, Body::Trigger { event, edit: Edit::Script(_), .. } if event == "setup")
}
