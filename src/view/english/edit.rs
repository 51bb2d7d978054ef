//! Edits as instructions, such as `remove each pawn next to the target square`.

use super::{English, Quantity};
use crate::kernel::{Edit, Number, Region, Slot, Touch, Way};

impl English<'_> {
    pub(super) fn edit(self, edit: &Edit) -> String {
        let pieces = |region| self.pieces(region, Quantity::Each);
        let squares = |region| self.squares(region, Quantity::Each);
        match edit {
            Edit::Each(region, touch) => match *touch {
                Touch::Remove => format!("remove {}", pieces(region)),
                Touch::Clear => format!("destroy all on {}", squares(region)),
                Touch::Put(kind) => {
                    let owner = if self.is_opposed { "an enemy" } else { "a friendly" };
                    format!(
                        "put {owner} {} on {}",
                        self.kinds(kind.into(), Quantity::One),
                        squares(region)
                    )
                }
                Touch::Change(kind) => {
                    format!("turn {} into {}", pieces(region), self.a_piece(kind.into()))
                }
                Touch::Convert => format!("give {} to the other side", pieces(region)),
                Touch::Neutralise => format!("make {} neutral", pieces(region)),
                Touch::Uncover => format!("bring up what is buried on {}", squares(region)),
                Touch::Hole(true) => format!("cut {} out of the board", squares(region)),
                Touch::Hole(false) => format!("give {} back to the board", squares(region)),
            },
            Edit::Move(trips) => {
                let trip = |[from, to]: &[Region; 2]| {
                    format!(
                        "{} to {}",
                        self.pieces(from, Quantity::One),
                        self.squares(to, Quantity::One)
                    )
                };
                format!("move {}", trips.iter().map(trip).collect::<Vec<_>>().join(" and "))
            }
            Edit::Go(way, ends) => {
                let [from, to] = ends.each_ref().map(|it| self.squares(it, Quantity::One));
                let piece = self.pieces(&ends[0], Quantity::One);
                match way {
                    Way::Stack => format!("move {piece} to {to}, burying the piece there"),
                    Way::PickUp => format!("move {piece} to {to}, picking up the piece there"),
                    Way::Pile => format!("move all on {from} to {to}"),
                    Way::Push => format!("move {piece} to {to}, pushing on all that is in the way"),
                }
            }
            Edit::Transfer(region) => format!("pass {} to the next layer", pieces(region)),
            Edit::Mark(mark, region, value) => {
                let is_on_piece =
                    matches!(self.rules.schema().mark(&mark.text), Ok(Slot::PieceMark(_)));
                let is_own = matches!(region, Region::Marked(it) if it.text == mark.text);
                let is_unmarking = is_own && matches!(value, Number::Constant(0));
                let region = if is_unmarking { &Region::All } else { region };
                let marked = if is_on_piece { pieces(region) } else { squares(region) };
                match value {
                    Number::Constant(0) => format!("take the mark `{}` off {marked}", mark.text),
                    Number::Constant(1) => format!("mark {marked} `{}`", mark.text),
                    _ => format!(
                        "set the mark `{}` of {marked} to {}",
                        mark.text,
                        self.number(value)
                    ),
                }
            }
            Edit::CountDown(mark, region, amount) => {
                format!(
                    "lower the mark `{}` of {} by {}",
                    mark.text,
                    pieces(region),
                    self.number(amount)
                )
            }
            Edit::Link(link, ends) => {
                format!("link {} by `{}` to {}", squares(&ends[0]), link.text, squares(&ends[1]))
            }
            Edit::Set(variable, value) => self.assignment(&variable.text, value),
            Edit::Give(kind, Number::Constant(1)) => {
                format!("add {} to {} hand", self.a_piece((*kind).into()), self.possessive())
            }
            Edit::Give(kind, count) => {
                let kind = self.kinds((*kind).into(), Quantity::Several);
                format!("add {kind} to {} hand ({})", self.possessive(), self.number(count))
            }
            Edit::If(condition, inner) => {
                format!("{} if {}", self.edit(inner), self.clause(condition))
            }
            Edit::Opponent(inner) => self.opposed().edit(inner),
            Edit::All(edits) if edits.is_empty() => "do nothing".into(),
            Edit::All(edits) => {
                edits.iter().map(|it| self.edit(it)).collect::<Vec<_>>().join(", then ")
            }
            Edit::Script(_) => "do what the script's own code says".into(),
        }
    }

    fn assignment(self, name: &str, value: &Number) -> String {
        let variable = self.variable(name);
        match value {
            Number::Sum(pair) if matches!(&pair[0], Number::Variable(old) if *old.text == *name) => {
                match pair[1] {
                    Number::Constant(by @ ..0) => {
                        format!("take {} from {variable}", by.unsigned_abs())
                    }
                    _ => format!("add {} to {variable}", self.number(&pair[1])),
                }
            }
            _ => format!("set {variable} to {}", self.number(value)),
        }
    }
}
