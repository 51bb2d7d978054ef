//! The versioned field, `v1:name=value;name=value`: all that the other fields leave out.

use super::Text;
use super::pieces::take_piece;
use crate::game::{Field, Role};
use crate::kernel::{
    Coord, Fault, Link, Outcome, Phase, Piece, Position, Result, Scores, Side, Slot, Square,
};
use crate::notation::values::Variable;

const PREFIX: &str = "v1:";
/// The dash keeps it apart from the name of any variable.
const OUT: &str = "sides-out";

/// Whether a field is this one, in any version.
pub(super) fn is_field(field: &str) -> bool {
    let version = field.strip_prefix('v').and_then(|rest| rest.split_once(':'));
    version.is_some_and(|(number, _)| number.parse::<u32>().is_ok())
}

/// Whether the field gives a value to this name.
pub(super) fn sets(field: &str, name: &str) -> bool {
    let mut pairs = field.trim_start_matches(PREFIX).split(';');
    pairs.any(|pair| pair.split('=').next() == Some(name))
}

fn join(parts: impl IntoIterator<Item = String>, separator: &str) -> String {
    parts.into_iter().collect::<Vec<_>>().join(separator)
}

fn counted(name: impl ToString, count: u32) -> Option<String> {
    match count {
        0 => None,
        1 => Some(name.to_string()),
        _ => Some(format!("{}:{count}", name.to_string())),
    }
}

fn write_value(position: &Position, field: &Field, slot: Slot) -> String {
    let name = |square| position.board().coord(square).to_string();
    let by_side = |write: &dyn Fn(Side) -> String| {
        join(position.board().owners(field.per_side).iter().map(write), "/")
    };
    match slot {
        Slot::Variable(slot) => {
            by_side(&|side| Variable { field, slot }.texts(position, side).join(","))
        }
        Slot::SquareMark(mark) => {
            by_side(&|side| join(position.members(mark.index(side)).map(name), ","))
        }
        Slot::Link(kind) => join(
            position.links(kind).map(|link| format!("{}-{}", name(link.from), name(link.to))),
            ",",
        ),
        Slot::PieceMark(bits) => {
            let marked = |square| counted(name(square), bits.get(position.piece(square)?.marks));
            join(position.pieces().filter_map(|(square, ..)| marked(square)), ",")
        }
    }
}

/// Pieces out of sight, each as `R{mark,mark:2}(its load)`.
fn write_stowed(position: &Position, pieces: &[Piece]) -> String {
    let wrap = |open, inner: String, close| {
        if inner.is_empty() { inner } else { format!("{open}{inner}{close}") }
    };
    let write = |piece: &Piece| {
        let marks = position.schema().fields().filter_map(|(field, slot)| match slot {
            Slot::PieceMark(bits) => counted(&field.name, bits.get(piece.marks)),
            _ => None,
        });
        format!(
            "{}{}{}",
            piece.letter(position.board()),
            wrap('{', join(marks, ","), '}'),
            wrap('(', write_stowed(position, &piece.load), ')')
        )
    };
    pieces.iter().map(write).collect()
}

/// The field that turns `standard` into `position`, if they differ.
pub(super) fn write(position: &Position, standard: &Position) -> Result<Option<String>> {
    let (schema, flow) = (position.schema(), position.flow());
    let mut pairs = Vec::new();
    for (field, slot) in schema.fields().filter(|(field, _)| field.role != Role::History) {
        let value = write_value(position, field, slot);
        if value != write_value(standard, field, slot) {
            pairs.push(format!("{}={value}", field.name));
        }
    }
    for square in position.board().squares() {
        let load = position.piece(square).map(|piece| piece.load).unwrap_or_default();
        if !(load.is_empty() && position.buried(square).is_empty()) {
            let (buried, load) =
                (write_stowed(position, position.buried(square)), write_stowed(position, &load));
            pairs.push(format!("{}={buried}/{load}", position.board().coord(square)));
        }
    }
    let mut fresh = position.clone();
    fresh.set_turn(flow.side, &position.phase().name)?;
    pairs.extend(
        (position.phase().name != Phase::MAIN).then(|| format!("phase={}", position.phase().name)),
    );
    pairs.extend((flow.made > 0).then(|| format!("made={}", flow.made)));
    pairs.extend((flow.left != fresh.flow().left).then(|| format!("left={}", flow.left)));
    let out = flow.out.iter().map(|side| position.board().side_id(side).to_owned());
    pairs.extend((!flow.out.is_empty()).then(|| format!("{OUT}={}", join(out, ","))));
    pairs.extend(flow.outcome.map(|outcome| format!("result={outcome}")));
    Ok((!pairs.is_empty()).then(|| format!("{PREFIX}{}", pairs.join(";"))))
}

fn number<T: std::str::FromStr>(text: &str) -> Result<T> {
    text.parse().map_err(|_| Fault::new(format!("`{text}` is not a number that fits here")))
}

fn square(position: &Position, name: &str) -> Result<Square> {
    position.board().locate(
        Coord::parse_any(name).ok_or_else(|| Fault::new(format!("`{name}` is not a square")))?,
    )
}

/// A variable may have a name such as `Ab1`, which only names a square among cubes.
fn is_square(position: &Position, name: &str) -> bool {
    position.board().is_name(name)
}

fn items(list: &str) -> impl Iterator<Item = &str> {
    list.split(',').filter(|item| !item.is_empty())
}

fn read_counted(item: &str) -> Result<(&str, i64)> {
    item.split_once(':').map_or(Ok((item, 1)), |(name, count)| Ok((name, number(count)?)))
}

fn read_value(position: &mut Position, name: &str, value: &str) -> Result<()> {
    let rules = position.rules().clone();
    let fields = || rules.schema().fields();
    let (field, slot) = fields().find(|(field, _)| field.name == name).ok_or_else(|| {
        Fault::unknown("variable or mark", name, fields().map(|(field, _)| &field.name))
    })?;
    let parts: Vec<&str> = value.split('/').collect();
    let per_side = field.per_side && matches!(slot, Slot::Variable(_) | Slot::SquareMark(_));
    if parts.len() != rules.board().owners(per_side).len() {
        let form = if per_side { "a value for each side, as in `1/0`" } else { "one value" };
        return Err(Fault::new(format!("`{name}` takes {form}")));
    }
    for (side, part) in Side::ALL.into_iter().zip(parts) {
        if let Slot::Variable(slot) = slot {
            let texts: Vec<String> = items(part).map(Into::into).collect();
            Variable { field, slot }.set_texts(position, side, &texts)?;
            continue;
        }
        position
            .board()
            .squares()
            .try_for_each(|square| position.set_mark(slot, side, square, 0))?;
        for item in items(part) {
            if let Slot::Link(kind) = slot {
                let (from, to) = item
                    .split_once('-')
                    .ok_or_else(|| Fault::new("a link is two squares, as in `e1-h1`"))?;
                let link = Link { kind, from: square(position, from)?, to: square(position, to)? };
                position.add_link(link)?;
            } else {
                let (name, count) = read_counted(item)?;
                let square = square(position, name)?;
                position.set_mark(slot, side, square, count)?;
            }
        }
    }
    Ok(())
}

/// Takes `open`, what follows it and `close` off the front of `rest`.
fn take_group<'a>(rest: &mut &'a str, open: char, close: char) -> Result<&'a str> {
    let Some(inner) = rest.strip_prefix(open) else { return Ok("") };
    let (inner, after) =
        inner.split_once(close).ok_or_else(|| Fault::new(format!("a `{close}` is missing")))?;
    *rest = after;
    Ok(inner)
}

fn read_stowed(position: &Position, mut rest: &str) -> Result<Vec<Piece>> {
    let mut pieces = Vec::new();
    while !rest.is_empty() {
        let mut piece = take_piece(position.rules(), &mut rest)?;
        for item in items(take_group(&mut rest, '{', '}')?) {
            let (name, count) = read_counted(item)?;
            piece.marks = position.schema().piece_mark(name)?.with(piece.marks, count)?;
        }
        // A group ends at the first `)`, so this goes one level deep.
        piece.load = read_stowed(position, take_group(&mut rest, '(', ')')?)?;
        pieces.push(piece);
    }
    Ok(pieces)
}

fn read_pile(position: &mut Position, name: &str, value: &str) -> Result<()> {
    let (at, (buried, load)) =
        (square(position, name)?, value.split_once('/').unwrap_or((value, "")));
    read_stowed(position, buried)?.into_iter().try_for_each(|piece| position.bury(at, piece))?;
    read_stowed(position, load)?.into_iter().try_for_each(|piece| position.load(at, piece))
}

fn read_out(position: &mut Position, names: &str) -> Result<()> {
    let board = *position.board();
    position.set_out(items(names).map(|name| board.side_named(name)).collect::<Result<_>>()?);
    let due = position.flow().side;
    let splits_a_team = |side| !(board.team(side) - position.flow().out).is_empty();
    if !position.sides().contains(due)
        || position.opponents(due).is_empty()
        || position.flow().out.iter().any(splits_a_team)
    {
        return Err(Fault::new(
            "only whole teams can be out, and the side to move and an opponent must be left",
        ));
    }
    Ok(())
}

fn read_outcome(position: &Position, text: &str) -> Result<Outcome> {
    let scores = Scores::parse(text)
        .filter(|scores| scores.iter().count() == position.board().sides().len())
        .ok_or_else(|| Fault::unknown("result", text, ["1-0", "0-1", "1/2-1/2"]))?;
    Ok(Outcome { scores, rule: None })
}

/// Applies the field, and then settles whose decision it is, which the state may bear on.
pub(super) fn read(
    position: &mut Position,
    text: Text<'_>,
    field: Option<&str>,
    move_number: u32,
) -> Result<()> {
    let from_the_future = |field| {
        text.blame(
            field,
            Fault::new("this field is from a later version").with_help("install a newer Heterodox"),
        )
    };
    let pairs = field
        .map_or(Ok(""), |field| field.strip_prefix(PREFIX).ok_or_else(|| from_the_future(field)))?;
    let (mut phase, mut made, mut left, mut outcome) = (Phase::MAIN, 0, None, None);
    for pair in pairs.split(';').filter(|pair| !pair.is_empty()) {
        let applied = match pair.split_once('=') {
            None => Err(Fault::new(format!("`{pair}` is not of the form `name=value`"))),
            Some(("phase", name)) => {
                position.set_turn(position.flow().side, name).map(|()| phase = name)
            }
            Some((OUT, names)) => read_out(position, names),
            Some(("made", count)) => number(count).map(|count| made = count),
            Some(("left", count)) => number(count).map(|count| left = Some(count)),
            Some(("result", result)) => {
                read_outcome(position, result).map(|result| outcome = Some(result))
            }
            Some((name, value)) if is_square(position, name) => read_pile(position, name, value),
            Some((name, value)) => read_value(position, name, value),
        };
        applied.map_err(|fault| text.blame(pair, fault))?;
    }
    position.set_turn(position.flow().side, phase)?;
    position.set_progress(made, left.unwrap_or(position.flow().left), move_number, outcome);
    Ok(())
}
