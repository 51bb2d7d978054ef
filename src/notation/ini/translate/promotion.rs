//! Promotion: a pawn's choice of pieces, a piece's second face, and the squares with no way on.

use super::kinds::Kind;
use super::{Writer, refuse_if, say};
use crate::kernel::{Result, Side};
use crate::notation::ini::area::{Area, SIDES, Sided};
use crate::notation::ini::pieces::Type;
use crate::notation::ini::statement::{quoted, settings, unless};

impl Writer<'_> {
    pub(super) fn promotion(&mut self) -> Result<()> {
        let game = self.game;
        let turns_pawns = self.has(Type::PAWN) && game.promoted(Type::PAWN).is_some();
        refuse_if(
            turns_pawns && (game.demotion || game.drop_promoted),
            "`pieceDemotion` or `dropPromoted` for a `pawn`",
        )?;
        if game.sittuyin_promotion && self.has(Type::PAWN) {
            self.promotion_in_place()?;
        } else {
            self.pawn_promotion(turns_pawns);
        }
        self.turning_over();
        if game.no_dead_ends {
            self.dead_ends();
        }
        let pawn = self.kinds.iter().find(|it| it.letter == "P" && self.pawns(0).contains('P'));
        let pawn =
            pawn.filter(|it| it.usual_terms().flat_map(|term| &term.leaps).all(|leap| leap.1 >= 0));
        let first_ranks = self.size.own_ranks(1, 1);
        let starts_there = self
            .squares_of(|man| pawn.is_some_and(|it| it.of == man.of))
            .iter()
            .zip(first_ranks)
            .any(|(&a, b)| !(a & b).is_empty());
        let may_come_there = starts_there || game.drops && game.first_rank_pawn_drops;
        if pawn.is_some() && !may_come_there {
            // Chess warns of this in a FEN. A game that is not built on chess can do without.
            say!(self, "pawn on the first rank", "");
        }
        Ok(())
    }

    /// The kinds that promote as a pawn does.
    pub(super) fn pawns(&self, side: usize) -> String {
        self.letters_where(|kind| {
            kind.of == Type::PAWN || self.game.promoting[side].contains(&kind.of)
        })
    }

    /// The types that a side's pawns may become: the queen, any unorthodox pieces, and then the rest.
    pub(super) fn choices(&self, side: usize) -> Vec<Type> {
        let is_offered =
            |kind: &&Kind| !kind.has_plus() && self.game.promote_to[side].contains(&kind.of);
        let mut kinds: Vec<&Kind> = self.kinds.iter().filter(is_offered).collect();
        kinds.sort_by_key(|kind| (kind.letter != "Q", "RBNK".find(&kind.letter), &kind.letter));
        kinds.into_iter().map(|kind| kind.of).collect()
    }

    pub(super) fn plain_letters(&self, types: &[Type]) -> String {
        types
            .iter()
            .map(|&of| self.letters_where(|kind| kind.of == of && !kind.has_plus()))
            .collect()
    }

    fn limit_of(&self, of: Type) -> Option<i32> {
        self.game.per_type.limits.get(&of).copied().filter(|&limit| limit > 0)
    }

    /// The condition that a pawn has come to its zone. A capture en passant never promotes.
    fn arrival(&mut self, zone: Sided<Area>) -> String {
        let (game, size) = (self.game, self.size);
        let is_passed = |side: Side| {
            let back = if side == Side::White { 1 } else { -1 };
            let starts =
                game.double_steps[side.other().index()] | game.triple_steps[side.other().index()];
            size.squares().any(|(file, rank)| {
                zone[side.index()].has(file, rank)
                    && size.has(file, rank + back)
                    && starts.has(file, rank + back)
            })
        };
        let has_en_passant = self.has_said("en passant");
        let unless_passed = if has_en_passant && SIDES.into_iter().any(is_passed) {
            " & !using(\"en passant\")"
        } else {
            ""
        };
        format!("to({}){unless_passed}", self.region("promotion zone", zone))
    }

    fn pawn_promotion(&mut self, turns_pawns: bool) {
        let game = self.game;
        let verb = if game.pawns_must_promote { "must" } else { "may" };
        let zone = game.promotion_zone.map(|zone| zone & self.size.all());
        let [white, black] =
            [0, 1].map(|side| (self.pawns(side), self.plain_letters(&self.choices(side))));
        let mut sides = vec![("promotion", white, zone)];
        if sides[0].1 != black {
            sides[0] = ("promotion: white", sides[0].1.clone(), [zone[0], Area::NONE]);
            sides.push(("promotion: black", black, [Area::NONE, zone[1]]));
        }
        for (rule, (pawns, into), zone) in sides {
            if pawns.is_empty() || zone == [Area::NONE; 2] {
                continue;
            }
            let arrives = self.arrival(zone);
            if !into.is_empty() {
                // A child with a new piece says again what pawns become, or it would be warned.
                let left_out = self.letters_where(|it| {
                    !it.has_plus() && !format!("K{into}{pawns}").contains(&it.letter)
                });
                say!(self, "{rule}", "game.transform({rule:?}, #{{ piece: {pawns:?}, into: {into:?}, {verb}: {arrives} }});").given(left_out);
            } else if game.pawns_must_promote && (!turns_pawns || game.promote_on_capture) {
                say!(
                    self,
                    "{rule}",
                    "game.forbid({rule:?}, moving({pawns:?}) & !dropping() & !becoming() & {arrives});"
                );
            }
        }
        let lands_in_zone = |side: Side| {
            let (ahead, starts) =
                (if side == Side::White { 1 } else { -1 }, [game.double_steps, game.triple_steps]);
            let lands = |(file, rank), steps: usize| {
                starts[steps - 2][side.index()].has(file, rank - ahead * steps as i32)
            };
            let mut squares = self.size.squares().filter(|&(file, rank)| {
                zone[side.index()].has(file, rank) && self.size.has(file, rank + ahead)
            });
            squares.any(|square| lands(square, 2) || lands(square, 3))
        };
        if self.has_said("en passant") && SIDES.into_iter().any(lands_in_zone) {
            say!(
                self,
                "safe once promoted",
                "game.except(\"safe once promoted\", \"en passant: chance\", becoming());"
            );
        }
        if turns_pawns && zone != [Area::NONE; 2] {
            let (pawn, arrives) = (self.plain_letters(&[Type::PAWN]), self.arrival(zone));
            let capturing = if game.promote_on_capture { "capturing() & " } else { "" };
            say!(
                self,
                "pawn turns over",
                "game.transform(\"pawn turns over\", #{{ piece: {pawn:?}, into: \"+{pawn}\", {verb}: {capturing}{arrives} }});"
            );
        }
        let mut offered = [self.choices(0), self.choices(1)].concat();
        offered.sort();
        offered.dedup();
        for (of, limit) in
            offered.into_iter().filter_map(|of| Some((of, self.limit_of(of)?))).collect::<Vec<_>>()
        {
            let (letter, all) = (self.plain_letters(&[of]), self.letters(&[of]));
            say!(
                self,
                "promotion limit: {letter}",
                "game.forbid(\"promotion limit: {letter}\", becoming({letter:?}) & count(own({all:?})) >= {limit});"
            );
        }
    }

    fn promotion_in_place(&mut self) -> Result<()> {
        let choices = self.choices(0);
        refuse_if(
            choices.len() != 1 || choices != self.choices(1),
            "`sittuyinPromotion` to more or less than one type",
        )?;
        let zone = self.region("promotion zone", self.game.promotion_zone);
        let given = settings([
            ("pawn", quoted("P", &self.letters(&[Type::PAWN]))),
            ("into", quoted("", &self.plain_letters(&choices))),
            ("zone", Some(zone)),
            (
                "most",
                unless("1", self.limit_of(choices[0]).unwrap_or(self.size.files * self.size.ranks)),
            ),
        ]);
        say!(self, "promotion", "promotion::in_place(game, {given});");
        Ok(())
    }

    fn turning_over(&mut self) {
        let game = self.game;
        let faces = || self.kinds.iter().filter(|kind| kind.has_plus() && kind.base != Type::PAWN);
        let pieces: String = faces().map(|kind| &kind.letter[1..]).collect();
        let limits = faces().filter_map(|kind| {
            Some(format!(
                "{}: count(own({:?})) < {}",
                &kind.letter[1..],
                self.letters(&[kind.of]),
                self.limit_of(kind.of)?
            ))
        });
        let limits = format!("#{{ {} }}", limits.collect::<Vec<_>>().join(", "));
        let names: Vec<String> = faces().map(|kind| kind.name.clone()).collect();
        if !pieces.is_empty() {
            let given = settings([
                ("pieces", quoted("", &pieces)),
                ("zone", unless("rank(-1)", self.region("promotion zone", game.promotion_zone))),
                ("must", unless("false", game.pieces_must_promote)),
                ("on_capture", unless("false", game.promote_on_capture)),
                ("back", unless("false", game.demotion)),
                ("drops", unless("false", game.drops && game.drop_promoted)),
                ("limits", unless("#{  }", limits)),
            ]);
            say!(self, "turning over", "promotion::turn_over(game, {given});").given(names);
        }
    }

    /// No piece goes where it could never move again.
    fn dead_ends(&mut self) {
        let (size, mut groups) = (self.size, Vec::<(Sided<Area>, String)>::new());
        let open = size.all() - self.start.holes;
        for kind in &self.kinds {
            let leaps = kind.quiet_leaps();
            let dead = [1, -1].map(|turn| {
                open & Area::of(|file, rank| {
                    !leaps
                        .iter()
                        .any(|(right, ahead)| open.has(file + right * turn, rank + ahead * turn))
                })
            });
            match groups.iter_mut().find(|(other, _)| *other == dead) {
                Some((_, letters)) => *letters += &kind.letter,
                None => groups.push((dead, kind.letter.clone())),
            }
        }
        for (dead, letters) in groups.into_iter().filter(|(dead, _)| *dead != [Area::NONE; 2]) {
            let faces =
                self.letters_where(|kind| kind.has_plus() && letters.contains(&kind.letter));
            let mut arrives = format!("moving({letters:?}) & !becoming()");
            if self.game.drop_promoted && !faces.is_empty() {
                arrives = format!("({arrives} | dropping() & becoming({faces:?}))");
            }
            let dead = self.region("dead ends", dead);
            say!(
                self,
                "dead end: {letters}",
                "game.forbid(\"dead end: {letters}\", {arrives} & to({dead}));"
            );
        }
    }
}
