//! FEN: standard for standard games, and with one more field for whatever else a position holds.

mod pieces;
mod state;

use std::sync::Arc;

use crate::kernel::{
    Fault, FenSlot, Node, Phase, Place, Position, Result, Rules, Scene, Side, Source,
};

const MAX_LENGTH: usize = 200_000;
const NOTHING: &str = "-";

pub fn read(rules: &Arc<Rules>, text: &str) -> Result<Node> {
    read_with_warnings(rules, text).map(|(node, _)| node)
}

/// Also tells what is impossible about the position.
pub fn read_with_warnings(rules: &Arc<Rules>, text: &str) -> Result<(Node, Vec<Fault>)> {
    if text.len() > MAX_LENGTH {
        return Err(Fault::new(format!("a FEN may have {MAX_LENGTH} characters at most")));
    }
    let text = text.trim_matches(|c: char| c.is_whitespace() || matches!(c, '"' | '\u{feff}'));
    Ok((Node::new(read_position(rules, Text(text))?)?, Vec::new()))
}

/// A FEN that is being read.
#[derive(Clone, Copy)]
struct Text<'a>(&'a str);

impl Text<'_> {
    /// Points a fault at `part`, which is a slice of this text.
    fn blame(self, part: &str, fault: Fault) -> Fault {
        let offset = part.as_ptr().addr().saturating_sub(self.0.as_ptr().addr());
        let column = self.0.get(..offset).map_or(0, |before| before.chars().count()) + 1;
        let text = self.0.replace(['\n', '\r'], " ");
        fault.at(Place { source: Arc::new(Source { name: "FEN".into(), text }), line: 1, column })
    }
}

fn read_position(rules: &Arc<Rules>, text: Text<'_>) -> Result<Position> {
    let mut fields = text.0.split_whitespace();
    let placement = fields.next().ok_or_else(|| Fault::new("this FEN is empty"))?;
    let mut position = pieces::read(rules, text, placement)?;
    let side = match fields.next() {
        None | Some("w" | "W") => Side::White,
        Some("b" | "B") => Side::Black,
        Some(other) => {
            return Err(text.blame(
                other,
                Fault::new(format!("the side to move is `w` or `b`, not `{other}`")),
            ));
        }
    };
    position.set_turn(side, Phase::MAIN)?;
    let (mut slots, mut counters) = ([FenSlot::Rights, FenSlot::Target].into_iter(), Vec::new());
    let mut state = None;
    for field in fields {
        if state::is_field(field) && state.is_none() {
            state = Some(field);
        } else if field.bytes().all(|byte| byte.is_ascii_digit()) && counters.len() < 2 {
            let too_large = |_| text.blame(field, Fault::new("this counter is too large"));
            counters.push(field.parse::<i32>().map_err(too_large)?);
        } else {
            let slot = slots.next().filter(|_| counters.is_empty()).unwrap_or(FenSlot::Extra);
            read_field(&mut position, slot, field).map_err(|fault| text.blame(field, fault))?;
        }
    }
    if let Some((clock, &count)) = rules.schema().clock().zip(counters.first()) {
        position.set_value(clock, side, count.into())?;
    }
    let number = counters.get(1).map_or(1, |&number| number.unsigned_abs().max(1));
    state::read(&mut position, text, state, number)?;
    Ok(position)
}

fn read_field(position: &mut Position, slot: FenSlot, text: &str) -> Result<()> {
    let rules = position.rules().clone();
    let mut readers = rules.fen_fields().filter(|field| field.slot == slot).peekable();
    // People paste a FEN from one game into another that has no use for these fields.
    let spare = slot != FenSlot::Extra
        && readers.peek().is_none()
        && text.chars().all(|c| c.is_ascii_alphanumeric());
    if text == NOTHING || spare {
        return Ok(());
    }
    for field in readers {
        // The mistake is in the FEN, and not in the script that came across it.
        if (field.read.call)(position, text).map_err(|fault| Fault::new(fault.cause()))? {
            return Ok(());
        }
    }
    Err(Fault::new(format!("no rule of this game can read the field `{text}`")))
}

pub fn write(position: &Position) -> Result<String> {
    let (rules, flow) = (position.rules(), position.flow());
    let mut fields = vec![pieces::write(position), flow.side.name()[..1].to_owned()];
    for slot in [FenSlot::Rights, FenSlot::Target, FenSlot::Extra] {
        let mut texts = Vec::new();
        for field in rules.fen_fields().filter(|field| field.slot == slot) {
            let text = (field.write.call)(&Scene::new(position, Side::White))?;
            texts.extend(text.split_whitespace().map(str::to_owned));
        }
        match slot {
            FenSlot::Extra => fields.extend(texts),
            _ => fields.push(texts.into_iter().next().unwrap_or_else(|| NOTHING.into())),
        }
    }
    fields.push(
        rules
            .schema()
            .clock()
            .map_or(0, |clock| position.value(clock, flow.side).max(0))
            .to_string(),
    );
    fields.push(flow.number.min(i32::MAX.unsigned_abs()).to_string());
    // Whatever the fields so far fail to bring back goes into the last one.
    let standard = read_position(rules, Text(&fields.join(" ")))?;
    fields.extend(state::write(position, &standard)?);
    Ok(fields.join(" "))
}
