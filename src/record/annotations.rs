//! What a record says beyond its rules and moves.

use serde::{Deserialize, Serialize};

use super::{FORMAT_TAG, SEED_TAG, SET_ASIDE_TAG, naming};
use crate::kernel::Side;
use crate::notation::pgn::{Move, Note, Record, Tags, UNFINISHED};

/// The tags that PGN asks of every game, in their order, each with its value for "unknown".
const ROSTER: [(&str, &str); 7] = [
    ("Event", "?"),
    ("Site", "?"),
    ("Date", "????.??.??"),
    ("Round", "?"),
    ("White", "?"),
    ("Black", "?"),
    ("Result", UNFINISHED),
];
/// These are written afresh from the game.
const DERIVED: [&str; 7] =
    [naming::VARIANT_TAG, naming::OPTIONS_TAG, "SetUp", "FEN", SEED_TAG, SET_ASIDE_TAG, FORMAT_TAG];
/// These only hold for the moves that they came with.
const OF_THE_END: [&str; 3] = ["Result", "Termination", "PlyCount"];

/// A game's tags, comments and variations. Those on moves that are taken back are left behind.
///
/// Its JSON form is stored in users' files, so the names of its fields are fixed.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(default)]
pub struct Annotations {
    tags: Tags,
    preface: Vec<Note>,
    /// The actions that the notes and the result belong to. Without them, all tags hold for any game.
    actions: Option<Vec<Annotated>>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
struct Annotated {
    id: String,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    notes: Vec<Note>,
}

impl Annotations {
    /// The texts of the record's moves must be their ids.
    pub(super) fn new(Record { mut tags, preface, moves, .. }: Record) -> Self {
        tags.remove(&DERIVED);
        let actions =
            moves.into_iter().map(|Move { text, notes, .. }| Annotated { id: text, notes });
        Self { tags, preface, actions: Some(actions.collect()) }
    }

    /// The value of a tag, such as `White`.
    pub fn tag(&self, name: &str) -> Option<&str> {
        self.tags.get(name)
    }

    /// As [`tag`](Self::tag), but a value that stands for "unknown" counts as none.
    pub fn known_tag(&self, name: &str) -> Option<&str> {
        self.tags.known(name)
    }

    pub fn remove_tags(&mut self, names: &[&str]) {
        self.tags.remove(names);
    }

    pub fn set_player(&mut self, side: Side, name: &str) {
        self.tags.set(["White", "Black", "Third", "Fourth"][side.index()], name);
    }

    /// Changes or adds a tag.
    pub fn set_tag(&mut self, name: &str, value: impl Into<String>) {
        self.tags.set(name, value);
    }

    /// The notes before the first action.
    pub fn preface(&self) -> &[Note] {
        &self.preface
    }

    /// The notes on each of these actions in turn, up to where they leave the annotated game.
    pub fn notes<'a>(&'a self, ids: &'a [String]) -> impl Iterator<Item = &'a [Note]> {
        let pairs = self.actions.iter().flatten().zip(ids);
        pairs.map_while(|(action, id)| (action.id == *id).then_some(&action.notes[..]))
    }

    /// The result that the record gave, whatever the position says: the scores, or `*`.
    pub fn result(&self) -> &str {
        self.tags.result()
    }

    /// As [`result`](Self::result) if the annotated game is exactly these actions, and else `*`.
    pub fn result_after(&self, ids: &[String]) -> &str {
        if self.ends_after(ids) { self.result() } else { UNFINISHED }
    }

    /// Has the game end after these actions by the players' choice, as when one resigns.
    pub fn conclude(&mut self, ids: &[String], result: &str, termination: &str) {
        self.follow(ids);
        self.tags.set("Result", result);
        self.tags.set("Termination", termination);
    }

    /// The notes on the last of these actions, of which there must be one.
    pub fn notes_mut(&mut self, ids: &[String]) -> &mut Vec<Note> {
        &mut self.follow(ids)[ids.len() - 1].notes
    }

    /// Has the notes on an action follow it when it is spelt anew.
    pub fn rename(&mut self, ply: usize, old: &str, new: &str) {
        let action = self.actions.as_mut().and_then(|actions| actions.get_mut(ply));
        if let Some(action) = action.filter(|action| action.id == old) {
            action.id = new.into();
        }
    }

    /// Makes these actions the annotated game, which has no result yet.
    fn follow(&mut self, ids: &[String]) -> &mut [Annotated] {
        let actions = self.moves(ids).map(|Move { text, notes, .. }| Annotated { id: text, notes });
        let actions = actions.collect();
        self.tags.remove(&OF_THE_END);
        self.actions.insert(actions)
    }

    fn ends_after(&self, ids: &[String]) -> bool {
        (self.actions.as_ref()).is_none_or(|actions| actions.iter().map(|it| &it.id).eq(ids))
    }

    fn moves<'a>(&'a self, ids: &'a [String]) -> impl Iterator<Item = Move> {
        let notes = self.notes(ids).map(<[Note]>::to_vec).chain(std::iter::repeat(Vec::new()));
        ids.iter().zip(notes).map(|(id, notes)| Move { text: id.clone(), notes, ..Move::default() })
    }

    /// A record of these actions, written as their ids, with all that still holds for them.
    pub(super) fn record(&self, ids: &[String]) -> Record {
        let (mut tags, mut own) = (Tags::default(), self.tags.clone());
        if !self.ends_after(ids) {
            own.remove(&OF_THE_END);
        }
        ROSTER.into_iter().chain(own.iter()).for_each(|(name, value)| tags.set(name, value));
        let (preface, moves) = (self.preface.clone(), self.moves(ids).collect());
        Record { tags, preface, moves, ..Record::default() }
    }
}
