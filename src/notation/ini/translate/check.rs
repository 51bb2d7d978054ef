//! Royal pieces, and the rules about checking them.

use super::endings::ending;
use super::{Writer, refuse_if, say};
use crate::kernel::Result;
use crate::notation::ini::area::SIDES;
use crate::notation::ini::pieces::Type;
use crate::notation::ini::statement::{quoted, settings, unless};
use crate::notation::ini::values::Verdict;

impl Writer<'_> {
    /// The types that are royal while a side has few of them.
    pub(super) fn pseudo_royals(&self) -> Vec<Type> {
        let types = self.game.extinction_types.iter().copied().filter(|_| self.game.pseudo_royal);
        types.filter(|&of| of == Type::ANY || self.has(of)).collect()
    }

    /// Whether no side can ever have more than so many pieces of a type.
    pub(super) fn has_at_most(&self, of: Type, most: i32) -> bool {
        let (game, royals) = (self.game, self.pseudo_royals());
        let may_become = |side: usize, base: Type| {
            let is_pawn = base == Type::PAWN || game.promoting[side].contains(&base);
            base == of
                || game.promoted(base) == Some(of)
                || is_pawn && game.promote_to[side].contains(&of)
        };
        of != Type::ANY
            && SIDES.into_iter().all(|side| {
                let men = self.start.men.iter().filter(|man| may_become(side.index(), man.of));
                let owned = men.filter(|man| {
                    man.side == side || game.captures_to_hand && !royals.contains(&man.of)
                });
                owned.count() <= most as usize
            })
    }

    pub(super) fn has_check(&self) -> bool {
        self.has(Type::KING) || !self.pseudo_royals().is_empty()
    }

    pub(super) fn check(&mut self) -> Result<()> {
        let (game, royals) = (self.game, self.pseudo_royals());
        refuse_if(
            !SIDES.iter().all(|&side| {
                self.start.men.iter().filter(|man| man.side == side && man.of == Type::KING).count()
                    <= 1
            }),
            "a side with two of the type `king`",
        )?;
        if !self.has_check() {
            return Ok(());
        }
        let most = game.extinction_count + 1;
        let statement = if royals.iter().all(|&of| self.has_at_most(of, most)) {
            let letters = self.letters(&[&royals[..], &[Type::KING]].concat());
            say!(self, "check", "orthodox::check(game, kind({letters:?}));").replaceable()
        } else {
            refuse_if(
                game.duple_check && game.checkmate != Verdict::Loss,
                "`dupleCheck` with a `checkmateValue`",
            )?;
            let kinds: Vec<String> = royals
                .iter()
                .map(|&of| if of == Type::ANY { String::new() } else { self.letters(&[of]) })
                .collect();
            let changes = |kind: &super::Kind| {
                kind.has_plus()
                    || game.promoted(kind.of).is_some()
                    || game.drops && self.may_be_in_hand(kind)
            };
            let given = settings([
                ("kinds", unless(r#"["K"]"#, format!("{kinds:?}"))),
                ("most", unless("1", most)),
                ("always", self.king().and_then(|king| quoted("", &king))),
                ("together", unless("false", game.duple_check)),
                (
                    "lasting",
                    unless(
                        "false",
                        self.kinds.iter().any(|kind| royals.contains(&kind.of) && changes(kind)),
                    ),
                ),
            ]);
            say!(self, "check", "royals::while_few(game, {given});")
        };
        statement.declaring(&["royalty", "check", "checkmate"]).brings = vec![
            ending("checkmate", Verdict::Loss, "stuck() & in_check()"),
            ending("stalemate", Verdict::Draw, "stuck()"),
        ];

        let Some(king) = self.king() else { return Ok(()) };
        let in_check = if royals.is_empty() {
            "in_check()".into()
        } else {
            format!("any(own({king:?}) & attacked())")
        };
        if !game.checking {
            say!(
                self,
                "no checks",
                "game.forbid(\"no checks\", after(\"transfer\", opponent({in_check})));"
            );
        } else if !game.drop_checks && game.drops {
            say!(
                self,
                "no checks",
                "game.forbid(\"no checks\", dropping() & after(\"transfer\", opponent({in_check})));"
            );
        }
        if game.flying_general {
            let castles = self.castles();
            say!(self, "facing kings", "royals::may_not_face(game, {king:?});").given(castles);
        }
        if game.makpong {
            say!(self, "no flight", "royals::may_not_flee(game, {king:?});");
        }
        Ok(())
    }
}
