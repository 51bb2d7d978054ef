//! Castling, and the gates that share its field in FEN.

use super::{Writer, refuse_if, say};
use crate::kernel::{Result, Side};
use crate::notation::ini::area::{Area, SIDES, Sided, file_letter};
use crate::notation::ini::pieces::Type;
use crate::notation::ini::statement::{quoted, settings, unless};

/// A side, and the files of its king and its rook.
pub type Right = (Side, i32, i32);

impl Writer<'_> {
    fn home_rank(&self, side: Side) -> i32 {
        self.size.seen_by(side, self.game.castling_rank.0)
    }

    /// The files of a side's pieces of these types on its castling rank.
    fn files_of(&self, side: Side, types: &[Type]) -> Vec<i32> {
        let is_there = |&file: &i32| {
            self.start
                .at(file, self.home_rank(side))
                .is_some_and(|man| man.side == side && !man.has_plus && types.contains(&man.of))
        };
        (1..=self.size.files).filter(is_there).collect()
    }

    fn kings(&self, side: Side) -> Vec<i32> {
        self.files_of(side, self.game.castling_king[side.index()].as_slice())
    }

    fn rooks(&self, side: Side) -> Vec<i32> {
        self.files_of(side, &self.game.castling_rooks[side.index()])
    }

    /// What a letter of the castling field means: its side, and the files of the king and the piece that it names.
    fn named_by(&self, letter: char) -> (Side, Option<i32>, Option<i32>) {
        let (game, side) =
            (self.game, if letter.is_ascii_uppercase() { Side::White } else { Side::Black });
        let (kings, mut rooks) = (self.kings(side), self.rooks(side).into_iter());
        let king = kings
            .iter()
            .copied()
            .find(|&file| kings.len() == 1 || game.chess960 || file == game.castling_king_file.0);
        let piece = match letter.to_ascii_lowercase() {
            'k' if game.castling => rooks.rfind(|&file| file <= game.short_rook_file.0),
            'q' if game.castling => rooks.find(|&file| file >= game.long_rook_file.0),
            letter => (1..=self.size.files).find(|&file| file_letter(file) == letter),
        };
        (side, king, piece)
    }

    pub(super) fn rights(&self) -> Vec<Right> {
        let named = self.start.rights.chars().map(|letter| self.named_by(letter));
        let rights = named.filter_map(|(side, king, rook)| Some((side, king?, rook?)));
        let mut rights: Vec<Right> =
            rights.filter(|(side, _, rook)| self.rooks(*side).contains(rook)).collect();
        rights.sort();
        rights.dedup();
        rights
    }

    fn home_squares(&self, test: impl Fn(Side, i32) -> bool) -> Sided<Area> {
        SIDES.map(|side| Area::of(|file, rank| rank == self.home_rank(side) && test(side, file)))
    }

    pub(super) fn castles(&self) -> bool {
        self.has_said("castling")
    }

    pub(super) fn castling(&mut self) -> Result<()> {
        let game = self.game;
        let rights = self.rights();
        let after_drops = game.castling_after_drops && game.drops;
        let letters = |types: &[Type]| {
            self.letters_where(|kind| types.contains(&kind.of) && !kind.has_plus())
        };
        let king_types: Vec<Type> = game.castling_king.into_iter().flatten().collect();
        let (king, rook) = (letters(&king_types), letters(&game.castling_rooks.concat()));
        if !game.castling || rights.is_empty() && !after_drops || king.is_empty() || rook.is_empty()
        {
            return Ok(());
        }
        refuse_if(
            self.king().is_some_and(|royal| royal != king),
            "a `castlingKingPiece` other than the `king`",
        )?;
        let given = self.castling_settings(&rights, &king, &rook);
        say!(self, "castling", "orthodox::{given};").replaceable();
        if after_drops {
            let (file, rank) = (file_letter(game.castling_king_file.0), game.castling_rank.0);
            say!(
                self,
                "castling after drops",
                "placing::may_castle(game, {king:?}, {rook:?}, file(\"{file}\") & rank({rank}));"
            );
        }
        if game.opposite_castling {
            say!(self, "opposite wings", "royals::castle_apart(game);");
        }
        Ok(())
    }

    /// The call that declares it, which is the plain one if the king goes as far to either side.
    fn castling_settings(&mut self, rights: &[Right], king: &str, rook: &str) -> String {
        let (game, last) = (self.game, self.size.files);
        let (short, long) = (game.short_castling.0, game.long_castling.0);
        let mut king_files: Vec<i32> = rights.iter().map(|right| right.1).collect();
        king_files.extend(rights.is_empty().then_some(game.castling_king_file.0));
        let has_right = |side, file| rights.iter().any(|right| (right.0, right.2) == (side, file));
        let is_usual = |side, file| {
            [1, last].contains(&file)
                && self.rooks(side).contains(&file)
                && !self.kings(side).is_empty()
        };
        let rooks = self.home_squares(has_right);
        let corners = match rooks == self.home_squares(is_usual) {
            _ if game.chess960 => Some("everywhere()".into()),
            true => None,
            false => Some(self.region("rooks", rooks)),
        };
        let (king, rook) = (("king", quoted("K", king)), ("rook", quoted("R", rook)));
        let has_several = rights.iter().any(|right| self.kings(right.0).len() > 1);
        let steps = short - king_files[0];
        let is_even = king_files.iter().all(|file| short - file == steps && file - long == steps);
        let lands_short_of_rooks = rights.iter().all(|&(_, _, rook)| rook > short || rook < long);
        if is_even
            && steps >= 2
            && lands_short_of_rooks
            && game.castling_rank.0 == 1
            && !has_several
            && !game.chess960
        {
            return format!(
                "castling(game, {})",
                settings([king, rook, ("king_steps", unless("2", steps)), ("corners", corners)])
            );
        }
        let hardly_moves = king_files.iter().any(|file| short - file < 2 || file - long < 2);
        let file = |file: i32| Some(format!("\"{}\"", file_letter(file)));
        let given = settings([
            king,
            rook,
            ("short", file(short)),
            ("long", file(long)),
            ("rank", unless("1", game.castling_rank.0)),
            ("king_file", file(king_files[0]).filter(|_| has_several)),
            ("corners", corners),
            ("onto_rook", unless("false", game.chess960 || hardly_moves || !lands_short_of_rooks)),
        ]);
        format!("castling_to(game, {given})")
    }

    /// `entering` are the kinds that may come from the hand to a gate.
    pub(super) fn gating(&mut self, entering: &str) -> Result<()> {
        let (game, castles) = (self.game, self.castles());
        if !game.gating || !game.seirawan_gating && !game.cambodian_moves {
            return Ok(());
        }
        let is_plain = |text: &str| {
            text.starts_with("orthodox::castling")
                && !["king:", "rook: \""].iter().any(|it| text.contains(it))
                && (game.chess960 || !text.contains("corners"))
        };
        let castles_oddly =
            self.statements.iter().any(|it| it.name == "castling" && !is_plain(&it.text));
        refuse_if(
            castles_oddly || game.castling_rank.0 > 1,
            "`gating` unless a `k` castles with an `r` in a corner",
        )?;
        let gates = self.home_squares(|side, file| {
            let named = self.start.rights.chars().map(|letter| (letter, self.named_by(letter)));
            named.filter(|(_, it)| it.0 == side).any(|(letter, (_, king, piece))| {
                piece == Some(file)
                    || king == Some(file) && game.castling && "KQkq".contains(letter)
            })
        });
        let gates = self.region("gates", gates);
        say!(self, "gate", "gating::gates(game, {gates});");
        if game.seirawan_gating && !entering.is_empty() {
            let tags = entering.chars().flat_map(char::to_lowercase);
            let tags = tags
                .flat_map(|tag| [Some(tag.to_string()), castles.then(|| format!("{tag}-rook"))])
                .flatten();
            let rules: Vec<String> = tags.chain(["gating".into()]).collect();
            say!(self, "gating", "gating::enter(game, {entering:?});")
                .declaring(&rules.iter().map(String::as_str).collect::<Vec<_>>())
                .given(castles);
        }
        if game.cambodian_moves {
            let (ferz, rook) =
                (self.letters_where(|kind| kind.of.is("fers")), self.letters(&[Type::ROOK]));
            if let Some(king) = self.king() {
                say!(
                    self,
                    "first leap: king",
                    "game.action(\"first leap: king\", #{{ piece: {king:?}, gait: \"fsmN\", from: marked(\"gate\"), when: !in_check() }});"
                );
                if !rook.is_empty() {
                    let aimed_at =
                        format!("enemy({king:?}) & (same_file(target()) | same_rank(target()))");
                    say!(
                        self,
                        "first leap: lost",
                        "game.on(\"after\", \"first leap: lost\", moving({rook:?}), unmark(\"gate\", {aimed_at}));"
                    );
                }
            }
            if !ferz.is_empty() {
                say!(
                    self,
                    "first leap: ferz",
                    "game.action(\"first leap: ferz\", #{{ piece: {ferz:?}, gait: \"fmD\", from: marked(\"gate\") }});"
                );
            }
        }
        Ok(())
    }
}
