//! The symmetries that a game's rules really have. They are found by experiment: a flip of the board
//! is one if the flipped positions of some random games have the flipped actions and results.

use std::sync::Arc;

use crate::engine::dice::Dice;
use crate::engine::{Evaluator, verdict};
use crate::kernel::{Action, Board, Coord, Kind, Node, Position, Result, Rules, Side, Square};
use crate::script::interrupt;

const GAMES: u64 = 6;
const PLIES: usize = 300;
/// One in so many positions is tried, and the last of each game.
const STRIDE: usize = 7;

#[derive(Clone, PartialEq)]
pub struct Symmetry {
    /// By square: where it goes.
    squares: Vec<Square>,
    /// Each side's part goes to the side that is so many places later.
    shift: usize,
    sides: usize,
}

pub struct Symmetries {
    /// Those that leave each side its part, the identity first. Chess has two.
    pub mirrors: Vec<Symmetry>,
    /// By side: one that gives its part to the first side, if every side has one.
    pub views: Option<Vec<Symmetry>>,
}

impl Symmetries {
    pub fn discover(evaluator: &Evaluator) -> Result<Self> {
        let rules = &evaluator.rules;
        let (board, nodes) = (rules.board(), random_nodes(rules));
        let sides = board.sides().len();
        let found = |shift: usize| {
            let candidates =
                flips(board).into_iter().map(move |squares| Symmetry { squares, shift, sides });
            candidates.filter(|it| {
                it.is_identity()
                    || (it.keeps_guesses(evaluator)
                        && nodes.iter().all(|(node, is_last)| it.holds_in(node, *is_last)))
            })
        };
        let views = (0..sides).map(|side| found((sides - side) % sides).next()).collect();
        let symmetries = Self { mirrors: found(0).collect(), views };
        interrupt::check().map(|()| symmetries)
    }
}

impl Symmetry {
    pub fn square(&self, square: Square) -> Square {
        self.squares[square.index()]
    }

    pub fn side(&self, side: Side) -> Side {
        Side::ALL[(side.index() + self.shift) % self.sides]
    }

    fn is_identity(&self) -> bool {
        self.shift == 0 && self.squares.iter().enumerate().all(|(index, it)| it.index() == index)
    }

    /// The piece-square tables know of winning squares that random games may never reach.
    fn keeps_guesses(&self, evaluator: &Evaluator) -> bool {
        const TOLERANCE: i32 = 40;
        let board = evaluator.rules.board();
        let guesses = &evaluator.tables(board).guesses;
        let is_kept = |side, kind, square| {
            let image = guesses.worth(self.side(side), kind, self.square(square));
            (guesses.worth(side, kind, square) - image).abs() <= TOLERANCE
        };
        let mut pieces =
            guesses.types.iter().flat_map(|it| board.sides().iter().map(|side| (side, it.kind)));
        pieces.all(|(side, kind)| board.squares().all(|square| is_kept(side, kind, square)))
    }

    /// With `plays`, the actions' results have to agree too.
    fn holds_in(&self, node: &Node, plays: bool) -> bool {
        let Ok(image) = self.image(node.position()).and_then(Node::new) else { return false };
        let identity =
            Self { squares: node.position().board().squares().collect(), shift: 0, ..*self };
        self.outlines(node, plays) == identity.outlines(&image, plays)
    }

    /// The images of a node's actions, by their squares and kinds, and by the points that they bring.
    /// Those with a partner are left out, since a game that differs from its mirror image only by
    /// castling is near enough to learn from.
    fn outlines(&self, node: &Node, plays: bool) -> Vec<([Option<usize>; 4], Option<i32>)> {
        let outline = |&action: &Action| {
            let [from, to] =
                [action.from(), action.to()].map(|it| it.map(|it| self.square(it).index()));
            let [kind, becomes] = [action.kind(), action.becomes()].map(|it| it.map(Kind::index));
            let outcome = plays.then(|| verdict(&node.play(action).ok()?)).flatten();
            ([from, to, kind, becomes], outcome.map(|it| it.scores.of(action.side())))
        };
        let plain = node.actions().iter().filter(|it| it.partner().is_none());
        let mut outlines: Vec<_> = plain.map(outline).collect();
        outlines.sort_unstable();
        outlines
    }

    fn image(&self, position: &Position) -> Result<Position> {
        let (board, flow) = (*position.board(), position.flow());
        let mut image = position.mapped(board, |it| Some(self.square(it)), |it| self.side(it))?;
        image.set_turn(self.side(flow.side), &position.phase().name)?;
        image.set_progress(flow.made, flow.left, flow.number, None);
        image.set_out(
            flow.out.iter().fold(Default::default(), |all, it| all | self.side(it).into()),
        );
        Ok(image)
    }
}

/// Those of the eight flips and turns of a square that map the board onto itself, and the turns
/// that bring each seat to the first. The identity comes first.
fn flips(board: &Board) -> Vec<Vec<Square>> {
    let flipped = |how: u8, square| {
        let Coord { mut file, mut rank, layer, .. } = board.cell(square).address;
        if how & 1 != 0 {
            file = board.files() - 1 - file;
        }
        if how & 2 != 0 {
            rank = board.ranks() - 1 - rank;
        }
        board.at(if how & 4 != 0 {
            Coord::new(rank, file, layer)
        } else {
            Coord::new(file, rank, layer)
        })
    };
    let seated = |side, square| {
        board.squares().find(|&it| board.seen_by(Side::White, it) == board.seen_by(side, square))
    };
    let by_flips =
        (0..8).map(|how| board.squares().map(|it| flipped(how, it)).collect::<Option<Vec<_>>>());
    let by_seats =
        board.sides().iter().map(|side| board.squares().map(|it| seated(side, it)).collect());
    let mut all = Vec::new();
    for squares in by_flips.chain(by_seats).flatten() {
        let is_onto = board.squares().all(|it| squares.contains(&it));
        if is_onto && !all.contains(&squares) {
            all.push(squares);
        }
    }
    all
}

/// Positions of random games without their history, each with whether its game ended from there.
fn random_nodes(rules: &Arc<Rules>) -> Vec<(Node, bool)> {
    let mut nodes = Vec::new();
    for game in 0..GAMES {
        let mut dice = Dice::new(0, game);
        let next = |node: &Node| node.play(dice.pick(node.actions())?).ok();
        let played: Vec<Node> =
            std::iter::successors(Node::start(rules, game).ok(), next).take(PLIES).collect();
        for (ply, pair) in played.windows(2).enumerate() {
            let (position, is_last) = (pair[0].position(), verdict(&pair[1]).is_some());
            if (is_last || ply % STRIDE == 0) && position.board() == rules.board() {
                nodes.extend(Node::new(position.clone()).map(|node| (node, is_last)));
            }
        }
    }
    nodes
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::script::{Spec, Variant};

    /// The number of mirrors, and whether the sides are alike.
    fn of(spec: Spec) -> (usize, bool) {
        let found = Symmetries::discover(
            &Evaluator::new(&Variant::load(&spec).unwrap().rules, true).unwrap(),
        )
        .unwrap();
        (found.mirrors.len(), found.views.is_some())
    }

    #[test]
    fn each_game_has_the_symmetries_of_its_rules() {
        for (name, due) in [
            ("chess", (2, true)),
            ("minishogi", (2, true)),
            ("amazons", (8, true)),
            ("clobber", (4, true)),
            ("spartan", (2, false)),
        ] {
            assert_eq!(of(name.parse().unwrap()), due, "{name}");
        }
    }

    #[test]
    fn a_goal_in_one_corner_leaves_no_mirror() {
        let source = r#"game.board(4, 3); game.piece("K", "man", "mK"); game.armies(["...K"]);
            game.win("corner", reaches("K", "a3"));"#;
        assert_eq!(of(Spec::from_source("corner.rhai", source)), (1, true));
    }
}
