//! The position editor. The page keeps the changes, so the game is untouched until it begins anew.

use serde::{Deserialize, Serialize};

use super::Game;
use crate::kernel::{Fault, Kind, Node, Phase, Piece, Result, Side};
use crate::session::{Viewer, clear_board};
use crate::view::svg;
use crate::web::buttons::Layout;
use crate::web::notice::explain;

/// A position that is being set up, as the changes made to the present one.
#[derive(Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Arrangement {
    /// Whether the changes are made to an empty board.
    cleared: bool,
    /// Each is a square, and the side and the kind that stand there from then on, if any do.
    changes: Vec<(String, Option<(Side, String)>)>,
    turn: Option<Side>,
    /// Whether to start a game from it, and not only to look at it.
    begin: bool,
}

#[derive(Serialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Arranged {
    svg: String,
    layout: Layout,
    /// Why the rules cannot play it.
    problem: Option<String>,
}

impl Game {
    pub(super) fn arrange(&mut self, arrangement: Arrangement, viewer: Viewer) -> Result<Arranged> {
        let session = self.live.session();
        // Before play has begun, whoever plays every side is the game's designer.
        if session.ply() > 0 || session.sides_of(viewer) != session.sides() {
            session.check_knows_all(viewer)?;
        }
        let mut position = session.draft()?;
        if arrangement.cleared {
            clear_board(&mut position)?;
        }
        for (name, piece) in &arrangement.changes {
            let at = position.board().parse(name);
            let at = at.ok_or_else(|| Fault::new(format!("`{name}` is not a square")))?;
            let square = position.board().locate(at)?;
            position.clear(square);
            if let Some((side, kind)) = piece {
                position.put(square, Piece::new(Some(*side), Kind::parse(kind)?))?;
            }
        }
        if let Some(side) = arrangement.turn {
            position.set_turn(side, Phase::MAIN)?;
        }
        if arrangement.begin {
            self.live.change(|prompt| prompt.session_mut().set_up(position.clone()))?;
        }
        let style = svg::Style { interactive: true, bare: true, ..svg::Style::default() };
        Ok(Arranged {
            svg: svg::position(&position, &style),
            layout: Layout::of(&position),
            problem: Node::new(position).err().as_ref().map(explain),
        })
    }
}
