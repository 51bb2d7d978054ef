//! A game that the page can step through without knowing any rule.

use serde::Serialize;
use similar::{Algorithm, DiffTag, capture_diff_slices};

use crate::analysis::playtest::{Playtest, Record};
use crate::kernel::{Node, Result};
use crate::notation::san;
use crate::view::{svg, text};

#[derive(Serialize)]
pub struct Sample {
    title: String,
    /// The start, then the position after each action.
    frames: Vec<Frame>,
}

#[derive(Serialize)]
struct Frame {
    /// The move number, where a new one begins.
    number: Option<u32>,
    action: String,
    status: String,
    /// What turns the picture before into this one, as a list of its tags.
    edits: Vec<Splice>,
}

/// At this place, so many tags give way to these.
type Splice = (usize, usize, Vec<String>);

impl Sample {
    pub fn new(playtest: &Playtest, record: &Record) -> Result<Self> {
        let game = playtest.game(record)?;
        let (mut picture, mut latest) = (Vec::new(), None);
        let mut frames = vec![Frame::new(None, "start".into(), game.start(), &mut picture)];
        game.replay(|before, action, after| {
            let number = Some(before.position().flow().number);
            let fresh = number.filter(|_| std::mem::replace(&mut latest, number) != number);
            let action = san::write_played(before, action, after)?;
            frames.push(Frame::new(fresh, action, after, &mut picture));
            Ok(())
        })?;
        let ending = game.now().outcome().map(|outcome| text::ending(game.now().rules(), outcome));
        let title =
            format!("Game {}: {}", record.fixture.game, ending.as_deref().unwrap_or("unfinished"));
        Ok(Self { title, frames })
    }
}

impl Frame {
    fn new(number: Option<u32>, action: String, node: &Node, picture: &mut Vec<String>) -> Self {
        let markup =
            svg::position(node.position(), &svg::Style { shared: true, ..Default::default() });
        let tags: Vec<String> = markup.split_inclusive('>').map(String::from).collect();
        let changes = capture_diff_slices(Algorithm::Myers, picture, &tags);
        let mut edits = Vec::new();
        let mut place = 0;
        for (tag, old, new) in changes.iter().map(|change| change.as_tag_tuple()) {
            if tag != DiffTag::Equal {
                edits.push((place, old.len(), tags[new.clone()].to_vec()));
            }
            place += new.len();
        }
        *picture = tags;
        Self { number, action, status: text::status(node), edits }
    }
}
