//! Hands and drops.

use super::kinds::Kind;
use super::{Writer, refuse_if, say};
use crate::kernel::Result;
use crate::notation::ini::area::{Area, Sided, tight};
use crate::notation::ini::pieces::Type;
use crate::notation::ini::values::Enclosing;

impl Writer<'_> {
    pub(super) fn may_be_in_hand(&self, kind: &Kind) -> bool {
        let game = self.game;
        let is_gained =
            game.captures_to_hand && kind.of != Type::KING || game.script.has_endless_drops;
        !kind.has_plus() && (is_gained || self.start.in_hand().any(|man| man.of == kind.of))
    }

    /// The letter that a promoted pawn has in the hand, if it goes back to being one.
    pub(super) fn demoted_pawn(&self) -> Option<String> {
        let promotes = (0..2).any(|side| !self.choices(side).is_empty());
        let pawn = self.plain_letters(self.game.promoting[0].get(..1)?);
        (self.game.captures_to_hand && promotes && !self.game.drop_loop && !pawn.is_empty())
            .then_some(pawn)
    }

    /// Where a type may not be dropped, wherever the others may.
    fn barred(&self, of: Type) -> Sided<Area> {
        let (game, all, first) = (self.game, self.size.all(), self.size.own_ranks(1, 1));
        [0, 1].map(|side| {
            let bars = [
                (true, all - self.mobility(of)[side]),
                (
                    of == Type::PAWN && !game.promotion_zone_pawn_drops,
                    game.promotion_zone[side] & all,
                ),
                (of == Type::PAWN && !game.first_rank_pawn_drops, first[side]),
                (of == Type::ROOK && game.first_rank_rook_drops, all - first[side]),
            ];
            bars.into_iter().filter(|bar| bar.0).fold(Area::NONE, |barred, bar| barred | bar.1)
        })
    }

    pub(super) fn drops(&mut self) -> Result<()> {
        let game = self.game;
        if let Some(pawn) = self.demoted_pawn() {
            refuse_if(
                game.promoting[0].first() != game.promoting[1].first(),
                "`capturesToHand` with different pawns for the two sides",
            )?;
            let pawns = self.letters_where(|kind| {
                self.pawns(0).contains(&kind.letter) || self.pawns(1).contains(&kind.letter)
            });
            let promotion = if self.kinds.iter().any(Kind::has_plus) {
                format!("moving({pawns:?}) & becoming()")
            } else {
                "becoming()".into()
            };
            say!(self, "to hand", "drops::captures_return_as(game, {pawn:?}, {promotion});")
                .declaring(&["to hand", "promoted pieces"]);
            let promoted = self.squares_of(|man| man.has_tilde);
            if promoted != [Area::NONE; 2] {
                let squares = (promoted[0] | promoted[1]).names();
                say!(
                    self,
                    "once pawns",
                    "game.on(\"setup\", \"once pawns\", mark(\"promoted\", {squares}));"
                );
            }
        } else if game.captures_to_hand {
            say!(self, "to hand", "drops::captures_go_to_hand(game, true);");
        }
        let in_hand = self.kinds.iter().filter(|kind| self.may_be_in_hand(kind));
        let in_hand: Vec<_> =
            in_hand.map(|kind| (kind.letter.clone(), kind.name.clone(), kind.of)).collect();
        if game.drops && !in_hand.is_empty() {
            self.drop_rules(&in_hand)?;
        }
        let (first, mut entering) = (self.size.own_ranks(1, 1), String::new());
        for (letter, _, of) in in_hand {
            let gates =
                [0, 1].map(|side| first[side] & (game.drop_region[side] - self.barred(of)[side]));
            refuse_if(
                game.seirawan_gating && gates != first && gates != [Area::NONE; 2],
                "`seirawanGating` on a part of the first rank",
            )?;
            entering.extend((gates == first).then_some(letter));
        }
        self.gating(&entering)
    }

    fn drop_rules(&mut self, in_hand: &[(String, String, Type)]) -> Result<()> {
        let game = self.game;
        for (letter, ..) in in_hand.iter().filter(|_| game.script.has_endless_drops) {
            refuse_if(in_hand.len() > 1, "endless drops of several types")?;
            say!(self, "supply", "placing::endless(game, {letter:?});");
        }
        match self.drop_squares()? {
            Some(to) => say!(self, "drop", "game.drop(\"drop\", #{{ to: {to} }});"),
            None => say!(self, "drop", "game.drop(\"drop\");"),
        };
        let (first, last) =
            (self.size.own_ranks(1, 1), self.size.own_ranks(self.size.ranks, self.size.ranks));
        for (letter, name, of) in in_hand {
            let (dropped, barred) =
                (format!("using(\"drop\") & moving({letter:?})"), self.barred(*of));
            if barred != [Area::NONE; 2] {
                let is_end_ranks = barred == [0, 1].map(|side| first[side] | last[side]);
                let rule = format!(
                    "drop: {name} {}",
                    if is_end_ranks { "on an end rank" } else { "out of bounds" }
                );
                let barred = self.region(&format!("no {name} drops"), barred);
                say!(self, "{rule}", "game.forbid({rule:?}, {dropped} & to({barred}));");
            }
            if game.not_doubled == Some(*of) {
                let (all, most) = (self.letters(&[*of]), game.most_on_a_file);
                let is_full = match most {
                    0 => String::new(),
                    1 => format!(" & to(same_file(own({all:?})))"),
                    _ => format!(" & count(own({all:?}) & same_file(target())) >= {most}"),
                };
                say!(
                    self,
                    "full file",
                    "game.forbid(\"full file\", dropping() & moving({letter:?}){is_full});"
                );
            }
            if game.opposite_bishops && *of == Type::BISHOP {
                let zone = self
                    .region("drop zone", [0, 1].map(|side| game.drop_region[side] - barred[side]));
                say!(
                    self,
                    "opposite colours",
                    "placing::opposite_colours(game, {letter:?}, {zone});"
                );
            }
        }
        if let Some(of) = game.must_drop_type.filter(|&of| {
            game.must_drop && !game.script.has_endless_drops && (of == Type::ANY || self.has(of))
        }) {
            let piece = if of == Type::ANY {
                String::new()
            } else {
                format!(" & moving({:?})", self.letters(&[of]))
            };
            say!(self, "forced drop", "game.compel(\"forced drop\", dropping(){piece});");
        }
        Ok(())
    }

    /// Where any piece may be dropped, unless that is everywhere.
    fn drop_squares(&mut self) -> Result<Option<String>> {
        let game = self.game;
        let zone = self.limit("drop zone", game.drop_region);
        refuse_if(
            game.enclosing_drop == Enclosing::AnySide && zone.is_some(),
            "`enclosingDrop = anyside` with a `dropRegion`",
        )?;
        let mut rule: String = match game.enclosing_drop {
            Enclosing::None => return Ok(zone),
            Enclosing::Reversi => "flipping::enclosing()",
            Enclosing::Ataxx | Enclosing::Quadwrangle => "own().around()",
            Enclosing::Snort => "!enemy().reach(\"W\")",
            Enclosing::AnySide => "placing::sliding_in()",
            Enclosing::Top => "placing::falling()",
        }
        .into();
        let [white, black] = self.squares_of(|_| true);
        if !(game.enclosing_start - white - black - self.start.holes).is_empty() {
            let first = self.region("centre", [game.enclosing_start; 2]);
            rule = format!("{first} | when(none({} & empty()), {rule})", tight(&first));
        }
        Ok(Some(zone.map_or(rule.clone(), |zone| format!("{} & {}", tight(&zone), tight(&rule)))))
    }
}
