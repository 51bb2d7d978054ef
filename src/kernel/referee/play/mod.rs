//! Plays actions, passes the turn on, and judges when the game is over.
//!
//! Start with [`Node`], a position with its legal actions or its outcome. Playing an action on a node
//! makes it (`make.rs`), moves on through the turn (`turns.rs`) and finds the next decision (`resolve.rs`).

mod endings;
mod history;
mod make;
mod node;
mod resolve;
mod turns;

pub use history::History;
pub use node::Node;
