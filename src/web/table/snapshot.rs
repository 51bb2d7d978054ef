//! What each viewer of a game is shown, in parts, so that only those that change are sent.

use std::collections::{BTreeMap, HashMap};
use std::hash::Hash;
use std::mem::{self, Discriminant};
use std::sync::Arc;

use crate::kernel::Side;
use crate::session::Viewer;
use crate::web::message::{Part, update};

/// A tab that joins gets the latest, however busy the table is.
#[derive(Clone, Default, PartialEq)]
pub struct Snapshot {
    /// The secret that lets a guest see each side's parts.
    pub invitations: BTreeMap<Side, String>,
    /// Each part as JSON.
    parts: HashMap<(Viewer, Discriminant<Part>), Arc<str>>,
}

fn viewers() -> impl Iterator<Item = Viewer> {
    let of_side = |side| [Viewer::Tab(Some(side)), Viewer::Guest(side)];
    Side::ALL.into_iter().flat_map(of_side).chain([Viewer::Tab(None)])
}

impl Snapshot {
    /// Sets a part that is the same for everyone.
    pub fn set(&mut self, part: Part) {
        let (sort, json) = (mem::discriminant(&part), Arc::<str>::from(part.to_json()));
        self.parts.extend(viewers().map(|viewer| ((viewer, sort), json.clone())));
    }

    /// Sets a part that is made once for each value of `key`.
    pub fn set_by<K: Copy + Eq + Hash>(
        &mut self,
        key: impl Fn(Viewer) -> K,
        part: impl Fn(K) -> Part,
    ) {
        let mut made = HashMap::new();
        for viewer in viewers() {
            let (sort, json) = made.entry(key(viewer)).or_insert_with_key(|&key| {
                let part = part(key);
                (mem::discriminant(&part), Arc::<str>::from(part.to_json()))
            });
            self.parts.insert((viewer, *sort), json.clone());
        }
    }
}

/// The parts that one tab has been sent.
#[derive(Default)]
pub struct Sent {
    parts: HashMap<Discriminant<Part>, Arc<str>>,
    /// Parts for the next message that are the tab's own, and no part of the game.
    pub extras: Vec<Part>,
}

impl Sent {
    /// The message with what a viewer has yet to see, if there is anything.
    pub fn catch_up(&mut self, snapshot: &Snapshot, viewer: Viewer) -> Option<String> {
        let mut parts: Vec<Arc<str>> =
            self.extras.drain(..).map(|it| it.to_json().into()).collect();
        for (&(owner, sort), json) in &snapshot.parts {
            if owner == viewer && self.parts.insert(sort, json.clone()).as_ref() != Some(json) {
                parts.push(json.clone());
            }
        }
        (!parts.is_empty()).then(|| update(&parts))
    }
}
