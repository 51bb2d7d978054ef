//! Which of a side's calm moves need a closer look before they count as legal.

use std::ops::ControlFlow;

use super::board::Square;
use super::context::Context;
use super::fault::Result;
use super::gait::Path;
use super::region::Point;
use super::squares::Squares;

#[derive(Default)]
pub(super) struct Safety {
    /// A royal piece may be attacked already.
    alarm: bool,
    /// Royal pieces, the squares whose leaving could open an attack, and watched origins.
    origins: Squares,
    /// The squares on which a piece could become a hurdle, and watched targets.
    targets: Option<Squares>,
}

impl Safety {
    #[inline]
    pub fn survey(&mut self, context: &Context<'_>) -> Result<()> {
        let position = context.position;
        for &royal in &context.royals()? {
            self.origins.insert(royal);
            position.each_probe(context.side.opponent(), royal, |_, probe, gates| {
                let mut taken = gates.iter().filter(|&&gate| !position.is_open(gate));
                match (probe.path, taken.next(), taken.next()) {
                    (Path::Clear | Path::Blockable, None, _) => self.alarm = true,
                    (Path::Clear | Path::Blockable, Some(&shield), None) => {
                        self.origins.insert(shield)
                    }
                    (Path::Clear | Path::Blockable, ..) => {}
                    (Path::Hop | Path::ShortHop, ..) if taken.next().is_some() => {}
                    (Path::Hop | Path::ShortHop, ..) => {
                        // An arrival on another layer is not tracked.
                        self.alarm |= position.board().layers() > 1
                            || probe.passes(gates, |gate| !position.is_open(gate));
                        self.origins.extend(gates.iter().copied());
                        self.targets.get_or_insert_default().extend(gates.iter().copied());
                    }
                }
                ControlFlow::<()>::Continue(())
            })?;
        }
        for (point, region) in &position.rules.book.watches {
            let doubted = if *point == Point::Origin {
                &mut self.origins
            } else {
                self.targets.get_or_insert_default()
            };
            *doubted |= &region.squares(context)?;
        }
        Ok(())
    }

    #[inline]
    pub fn may_leave(&self, from: Square) -> bool {
        !self.alarm && (from == Square::NONE || !self.origins.contains(from))
    }

    #[inline]
    pub fn may_enter(&self, to: Square) -> bool {
        !self.targets.as_ref().is_some_and(|targets| targets.contains(to))
    }

    #[inline]
    pub fn may_enter_all(&self) -> bool {
        self.targets.is_none()
    }
}
