//! A game as its players meet it. The kernel says what is legal and what follows. This layer sets a
//! game up, names its actions, and shows each side what it may see.
//!
//! Most of it is further methods of the kernel's [`Node`](crate::kernel::Node) and
//! [`Rules`](crate::kernel::Rules). Start with `id.rs`.

mod definition;
mod equipment;
mod fields;
mod flaws;
mod id;
mod mapping;
mod names;
mod played;
mod queries;
mod refusals;
mod setup;
mod sight;
mod unlisted;

pub use definition::{Declarations, Definition};
pub use equipment::{Army, PieceType};
pub use fields::{Class, Field, HIDDEN, Role};
pub use flaws::Flaw;
pub use id::{PASS, check_tag};
pub use names::{group_of, in_group};
pub use played::Game;
pub use queries::Turn;
pub use refusals::Refusal;
pub use unlisted::{NULL_MOVE, OUT, REFUSED};
