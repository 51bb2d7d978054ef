//! Which weights of a network are one weight while it is trained, so that each sample teaches more.
//!
//! Where the sides are alike, all perspectives use the first side's rows. And each row is the sum of
//! its own weights and of some that it shares: a knight on c3 shares with all knights, with those on
//! the third rank, and with those on the c-file.

use smallvec::{SmallVec, smallvec};

use super::symmetry::{Symmetries, Symmetry};
use crate::engine::network::{Network, coordinates};
use crate::kernel::Board;

pub struct Sharing {
    /// By mirror, perspective and input: the row that it trains.
    pub hidden: Vec<Vec<Vec<u32>>>,
    /// By row of the network's output layer.
    pub output: Vec<u32>,
    /// By row: the shared rows that are added to it. They are numbered after all the others.
    pub shared: Vec<SmallVec<[u32; 3]>>,
    pub shared_rows: usize,
}

impl Sharing {
    pub fn new(network: &Network, board: &Board, symmetries: &Symmetries) -> Self {
        let (inputs, sides, is_alike) =
            (network.inputs.len(), network.sides, symmetries.views.is_some());
        let perspective = |side: usize| match &symmetries.views {
            Some(views) => images(network, board, &views[side]),
            None => (side * inputs..(side + 1) * inputs).map(|row| row as u32).collect(),
        };
        let perspectives: Vec<Vec<u32>> = (0..sides).map(perspective).collect();
        let mirrored = |mirror: &Symmetry| {
            let images = images(network, board, mirror);
            let rows = |rows: &Vec<u32>| images.iter().map(|&it| rows[it as usize]).collect();
            perspectives.iter().map(rows).collect()
        };
        let hidden_rows = if is_alike { inputs } else { inputs * sides };
        let output = |row: usize| {
            let [mover, viewer, side] = [row / sides / sides, row / sides % sides, row % sides];
            let after_viewer = |it: usize| (it + sides - viewer) % sides;
            let alike = after_viewer(mover) * sides * sides + after_viewer(side);
            (hidden_rows + if is_alike { alike } else { row }) as u32
        };
        let mut sharing = Self {
            hidden: symmetries.mirrors.iter().map(mirrored).collect(),
            output: (0..sides.pow(3)).map(output).collect(),
            shared: vec![SmallVec::new(); hidden_rows + sides.pow(3)],
            shared_rows: 0,
        };
        (0..hidden_rows).step_by(inputs).for_each(|first| sharing.share(network, first));
        sharing
    }

    /// Gives the shared rows to the inputs of one perspective, whose rows start at `first`.
    fn share(&mut self, network: &Network, first: usize) {
        let grid = network.inputs.grid;
        for block in &network.inputs.blocks {
            let all = (self.shared.len() + self.shared_rows) as u32;
            let (files, ranks) = (all + 1, all + 1 + u32::from(grid[0]));
            for (cell, input) in block.inputs.clone().enumerate().filter(|_| block.is_by_cell()) {
                let [file, rank, _] = coordinates(cell, grid).map(u32::from);
                self.shared[first + input] = smallvec![all, files + file, ranks + rank];
            }
            self.shared_rows += 1 + usize::from(grid[0]) + usize::from(grid[1]);
        }
    }
}

/// By input: the input that a symmetry turns it into.
fn images(network: &Network, board: &Board, symmetry: &Symmetry) -> Vec<u32> {
    let (blocks, cells) = (&network.inputs.blocks, network.inputs.cells(board));
    let mut images = Vec::new();
    for block in blocks {
        let owner = block.owner.map(|side| symmetry.side(side));
        let twin = blocks.iter().find(|it| it.owner == owner && it.name == block.name);
        let twin = twin.unwrap_or(block).inputs.clone();
        images.extend(twin.clone().map(|input| input as u32));
        for square in board.squares().filter(|_| block.is_by_cell()) {
            let [from, to] =
                [square, symmetry.square(square)].map(|it| usize::from(cells[it.index()]));
            images[block.inputs.start + from] = (twin.start + to) as u32;
        }
    }
    images
}
