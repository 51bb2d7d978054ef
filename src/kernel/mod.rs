//! Boards, positions and rules. The kernel knows no game, no Rhai and no operating system.
//!
//! Each of its folders uses only those before it:
//!
//! 1. [`board`] has squares and steps.
//! 2. [`state`] has what stands on them.
//! 3. [`referee`] has the rules, and applies them.
//!
//! All of them bound their work with [`effort`].
//! `docs/architecture.md` follows one move through the files, and has a glossary.

mod board;
pub mod effort;
mod referee;
mod state;

pub use crate::fault::{Fault, Place, Result, Source, nearest};
pub(crate) use board::with_width;
pub use board::{
    Bitboard, Board, Cell, Coord, Course, Directions, Frame, Graph, Pose, Poses, Ride,
    SKIPPED_WIDTH, Seat, Shape, Side, Sides, Sight, Square, Squares, Step, width,
};
pub use referee::compile::{
    AttackTable, CompiledAction, Gate, Line, Moves, Offer, Rules, SideEffects, Vocabulary,
    exposed_kinds, too_many_parts,
};
pub use referee::movegen::{
    ActionList, Candidates, Context, Group, MAX_ACTIONS, Position, too_many_actions,
};
pub use referee::play::Node;
pub use referee::rules::{
    ActionRule, Axis, Body, Chain, Command, Condition, Decider, Edit, Ending, Gait, Hook,
    Impossible, Leg, Mover, Name, Number, Part, PartMut, Path, Phase, Point, Reads, Recipe, Region,
    Rule, Score, Stage, Timing, Touch, Transform, Uses, Verdict, Way,
};
pub use state::{
    Action, Bits, Contents, Details, Effects, Flow, Kind, Kinds, Link, LinkKind, Message,
    Occupancy, Occupant, Opaque, Outcome, Piece, RuleId, Schema, Scores, Sided, Slot, State, mix,
    plane,
};
