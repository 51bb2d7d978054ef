//! What one side knows of a position, in a game with hidden information.

use super::HIDDEN;
use crate::kernel::{
    ActionList, Context, Group, Link, Node, Piece, Position, Result, Side, Slot, Squares, effort,
};

impl Node {
    /// The node as one side sees it, with that side's legal actions or attempts alone. It holds nothing
    /// that is hidden from the side, so whatever is drawn, written or decided from it gives nothing away.
    pub fn seen_by(&self, side: Side) -> Result<Self> {
        if !self.rules().has_secrets() || self.position().unseen.is_some() {
            return Ok(self.clone());
        }
        effort::reset();
        let position = self.position().seen_by(side)?;
        let mut list = self.list().clone();
        let is_due = self.position().may_act(side) && !list.is_empty();
        if let Some(attempts) = position.phase().attempts.as_ref().filter(|_| is_due) {
            list.clear();
            for (action, details) in attempts.ask(&Context::new(self.position(), side))? {
                list.push(self.rules(), &Group::single(action), 1, details.as_ref())?;
            }
        }
        list.retain(|action| action.side() == side || self.is_clock(action));
        Ok(self.showing(position, list))
    }

    /// The node for someone who sees none of it: the shape of the board, and whose turn it is.
    pub fn unseen(&self) -> Self {
        let board = *self.position().board();
        let (mut position, mut unseen) = (Position::empty(self.rules(), board), Squares::default());
        board.squares().for_each(|it| position.set_hole(it, self.position().is_hole(it)));
        unseen.extend(board.squares());
        (position.flow, position.unseen) = (*self.position().flow(), Some(unseen.into()));
        self.showing(position, ActionList::default())
    }
}

impl Position {
    /// A side's view as a whole position, to which guesses at what is hidden can be added.
    pub fn supposed(&self) -> Self {
        let mut whole = self.clone();
        whole.unseen = None;
        whole
    }

    pub fn seen_by(&self, side: Side) -> Result<Self> {
        let (rules, context) = (self.rules(), Context::new(self, side));
        let (mut view, mut unseen) = (self.clone(), Squares::default());
        if !rules.sorted.sights.is_empty() {
            unseen.extend(self.board().squares());
        }
        for (rule, region) in &rules.sorted.sights {
            unseen = unseen - rules.under(*rule, || region.squares(&context))?;
        }
        for square in unseen.iter() {
            view.clear(square);
        }
        for (rule, pieces, disguise) in &rules.sorted.disguises {
            for square in rules.under(*rule, || pieces.squares(&context))?.iter() {
                if let (Some(piece), Some(kind)) = (view.lift(square), *disguise) {
                    view.put(square, Piece::new(piece.side, kind))?;
                }
            }
        }
        for other in (self.board().sides() - side.into()).iter() {
            view.forget_private_state(other, &unseen)?;
        }
        // A fleeting link lasts only if the side to act can use it, which the others must not learn.
        let is_known = |link: Link| match link.kind.fleeting {
            true => self.may_act(side),
            false => self.occupant(link.from).side().is_none_or(|owner| owner == side),
        };
        view.remove_links(|it| !is_known(it) || unseen.contains(it.from) || unseen.contains(it.to));
        view.forget_history();
        view.effects_mut().clear();
        view.effects_mut().action = self.effects().action.filter(|action| action.side() == side);
        let messages =
            self.effects().messages.iter().filter(|it| it.to.is_none_or(|to| to == side));
        view.effects_mut().messages = messages.cloned().collect();
        view.unseen = Some(unseen.into());
        Ok(view)
    }

    /// Takes out another side's hand and marks, and its variables but for the open ones with a label.
    fn forget_private_state(&mut self, other: Side, unseen: &Squares) -> Result<()> {
        let rules = self.rules().clone();
        for (kind, count) in self.hand(other).collect::<Vec<_>>() {
            self.add_to_hand(other, kind, -i64::from(count))?;
        }
        for (field, slot) in rules.schema().fields() {
            match slot {
                // How many cards there are is no secret.
                Slot::Variable(variable) if field.is_secret => {
                    for place in variable.places() {
                        if field.places == 1 || self.value(place, other) != 0 {
                            self.set_value(place, other, HIDDEN.into())?;
                        }
                    }
                }
                Slot::Variable(variable) if field.label.is_none() => {
                    for place in variable.places() {
                        let start = rules.schema().start_values[place.index(other)];
                        self.set_value(place, other, start.into())?;
                    }
                }
                Slot::SquareMark(_) => {
                    for square in
                        self.board().squares().filter(|&it| field.per_side || unseen.contains(it))
                    {
                        self.set_mark(slot, other, square, 0)?;
                    }
                }
                Slot::Variable(_) | Slot::PieceMark(_) | Slot::Link(_) => {}
            }
        }
        Ok(())
    }
}
