//! The ways in which a game ends, in the order in which Fairy-Stockfish judges them.

use super::kinds::Kind;
use super::{Writer, refuse_if, say};
use crate::kernel::Result;
use crate::notation::ini::area::{Area, SIDES, Sided, by_side, tight};
use crate::notation::ini::pieces::Type;
use crate::notation::ini::statement::{Rank, Statement, quoted, settings, unless};
use crate::notation::ini::values::{Chasing, Counting, Material, Verdict};

/// `rest` is its condition, and then any settings.
pub fn ending(name: &str, verdict: Verdict, rest: &str) -> Statement {
    let verb = match verdict {
        Verdict::Win => "win",
        Verdict::Loss => "lose",
        Verdict::Draw | Verdict::None => "draw",
    };
    Statement::new(name, format!("game.{verb}({name:?}, {rest});"))
}

/// A condition that holds for some sides, unless it is for none.
fn for_sides(sides: Sided<bool>) -> Option<&'static str> {
    match sides {
        [true, true] => Some("true"),
        [true, false] => Some("side_is(\"white\")"),
        [false, true] => Some("side_is(\"black\")"),
        [false, false] => None,
    }
}

impl Writer<'_> {
    pub(super) fn endings(&mut self) -> Result<()> {
        self.extinction();
        self.flag()?;
        let wins: String = self.game.castling_wins.chars().filter(|&it| it != '-').collect();
        if !wins.is_empty() {
            refuse_if(
                !self.castles() || wins.contains(|it| !"KQkq".contains(it)),
                "`castlingWins` without those castling rights",
            )?;
            let size = self.size;
            say!(self, "castle", "goals::castle(game, {wins:?});").given(size).ranked(Rank::Early);
        }
        self.checks()?;
        self.connections();
        self.passing();
        self.mates()?;
        self.counted_endings()?;
        self.tie_break();
        Ok(())
    }

    fn extinction(&mut self) {
        let game = self.game;
        let types = game.extinction_types.iter().filter(|&&of| of == Type::ANY || self.has(of));
        let mut kinds: Vec<String> = types
            .map(|&of| if of == Type::ANY { String::new() } else { self.letters(&[of]) })
            .collect();
        kinds.sort();
        if game.extinction == Verdict::None || game.pseudo_royal && !game.blast || kinds.is_empty()
        {
            return;
        }
        let rule = match (kinds.concat().as_str(), game.extinction_count) {
            ("", 0) => "nothing left",
            ("", 1) if self.has(Type::KING) => "bare king",
            ("", _) => "too few pieces",
            ("K", 0) => "king lost",
            _ => "last of a kind",
        };
        let given = settings([
            ("kinds", unless(r#"[""]"#, format!("{kinds:?}"))),
            ("left", unless("0", game.extinction_count)),
            ("result", quoted("loss", &format!("{:?}", game.extinction).to_lowercase())),
            ("against", unless("0", game.extinction_against)),
            ("last_move", unless("false", game.extinction_claim)),
        ]);
        say!(self, "extinction", "goals::extinction(game, {rule:?}, {given});")
            .declaring(&[rule])
            .replaceable()
            .ranked(Rank::Early);
    }

    fn flag(&mut self) -> Result<()> {
        let game = self.game;
        let letters =
            game.flag_piece.map(|of| of.map(|of| self.letters(&[of])).unwrap_or_default());
        let goal = [0, 1].map(|side| {
            if letters[side].is_empty() {
                Area::NONE
            } else {
                game.flag_region[side] & self.size.all()
            }
        });
        let racers: Vec<usize> = (0..2).filter(|&side| !goal[side].is_empty()).collect();
        let Some(&first) = racers.first() else { return Ok(()) };
        let own = |side: usize| {
            if game.flag_piece[side] == Some(Type::ANY) {
                "own()".to_owned()
            } else {
                format!("own({:?})", letters[side])
            }
        };
        let pieces = if racers.len() == 1 {
            own(first)
        } else {
            by_side([0, 1].map(|side| Some(own(side))), " | ")
        };
        let (to, letter) = (self.region("goal", goal), &letters[first]);
        let is_plain = game.flag_count <= 1 && !game.flag_safe;
        if game.flag_move && game.flag_piece.contains(&Some(Type::KING)) {
            refuse_if(
                !is_plain || letters[0] != letters[1],
                "`flagMove` for a `king`, with `flagPieceSafe` or another flag piece",
            )?;
            say!(self, "goal", "goals::race(game, {letter:?}, {to});");
        } else if is_plain && !game.flag_move {
            let arrived = if pieces.starts_with("own(\"") {
                format!("reaches({letter:?}, {to})")
            } else {
                format!("any({} & {})", tight(&pieces), tight(&to))
            };
            self.add(ending("goal", Verdict::Win, &arrived)).ranked(Rank::Early);
        } else {
            let given = settings([
                ("pieces", unless("own()", pieces)),
                ("to", Some(to)),
                ("number", unless("1", game.flag_count.max(1))),
                ("blocked", unless("false", game.flag_blocked)),
                ("safe", unless("false", game.flag_safe)),
                ("reply", unless("false", game.flag_move)),
            ]);
            say!(self, "goal", "goals::arrive(game, {given});").replaceable().ranked(Rank::Early);
        }
        Ok(())
    }

    fn checks(&mut self) -> Result<()> {
        const ORDINALS: [&str; 9] =
            ["first", "second", "third", "fourth", "fifth", "sixth", "seventh", "eighth", "ninth"];
        if !self.game.check_counting || !self.has(Type::KING) {
            return Ok(());
        }
        refuse_if(!self.pseudo_royals().is_empty(), "`checkCounting` with pseudo-royal pieces")?;
        let [white, black] = self.start.checks.unwrap_or([1, 1]);
        let (most, least) = (white.max(black), white.min(black));
        let rule = if white == black {
            format!("{} check", ORDINALS[most as usize - 1])
        } else {
            "last check".into()
        };
        say!(self, "checks", "goals::checks(game, {rule:?}, {most});")
            .declaring(&[&rule, "count checks", "checks in FEN"])
            .ranked(Rank::Early);
        if let Some(side) = for_sides([white < black, black < white]) {
            say!(self, "odds", "game.on(\"ready\", \"odds\", {side}, set(\"checks\", {least}));");
        }
        Ok(())
    }

    fn connections(&mut self) {
        let game = self.game;
        let letters = self.letters(&game.connect_types);
        let pieces = if game.connect_types.contains(&Type::ANY) {
            "own()".into()
        } else {
            format!("own({letters:?})")
        };
        // Each line has its name, and the steps by which White and Black follow a chain along it.
        let lines = [
            (game.connect_ranks, "ranks", ["rW", "lW"]),
            (game.connect_files, "files", ["fW", "bW"]),
            (game.connect_diagonals, "diagonals", ["frFbrF", "flFblF"]),
        ];
        let lines: Vec<_> = lines.into_iter().filter(|line| line.0).collect();
        let names = lines.iter().map(|line| line.1).collect::<Vec<_>>().join(" ");
        let mut endings = vec![
            (game.connect > 0).then(|| {
                ("row", format!("connect::row({pieces}, {}, {names:?})", game.connect.min(13)))
            }),
            (game.connect_block > 0).then(|| {
                ("block", format!("connect::block({pieces}, {})", game.connect_block.min(13)))
            }),
            (game.collinear > 0).then(|| {
                (
                    "line",
                    format!("connect::in_line({pieces}, {}, {names:?})", game.collinear.min(13)),
                )
            }),
        ];
        for (side, rule) in SIDES.into_iter().zip(["chain: white", "chain: black"]) {
            let ends = [game.connect_from, game.connect_to]
                .map(|ends| ends[side.index()] & self.size.all());
            if !ends.contains(&Area::NONE) {
                let steps: String = lines.iter().map(|line| line.2[side.index()]).collect();
                let [from, to] = ends.map(|end| self.size.said_by(side, end).unwrap_or_default());
                endings.push(Some((
                    rule,
                    format!(
                        "side_is({:?}) & connect::chain({pieces}, {steps:?}, {from}, {to})",
                        side.name()
                    ),
                )));
            }
        }
        for (rule, condition) in endings.into_iter().flatten().filter(|_| !letters.is_empty()) {
            self.add(ending(rule, game.connection, &format!("!to_act() & {condition}")))
                .ranked(Rank::Early);
        }
    }

    fn passing(&mut self) {
        let (game, king) = (self.game, self.king());
        let passers = for_sides([0, 1].map(|side| game.pass[side] || game.pass_if_stuck[side]));
        if let Some(sides) = passers {
            let condition = if king.is_some() {
                sides.into()
            } else {
                format!("{sides} & any(own())").replace("true & ", "")
            };
            say!(self, "pass", "passing::allow(game, {condition});")
                .replaceable()
                .ranked(Rank::Early);
        }
        if let Some(sides) = for_sides(game.pass_if_stuck) {
            say!(self, "last resort", "passing::last_resort(game, {sides});").replaceable();
        }
        if let Some(king) = king.filter(|_| game.bikjang) {
            say!(self, "bikjang", "passing::bikjang(game, {king:?});").given(passers);
        }
        if game.full_board_ends {
            self.add(ending("full board", Verdict::Draw, "none(empty())")).ranked(Rank::Early);
        }
    }

    fn mates(&mut self) -> Result<()> {
        let game = self.game;
        if self.has_check() {
            self.add(ending("checkmate", game.checkmate, "stuck() & in_check()"))
                .ranked(Rank::Stuck);
        }
        if game.stalemate_by_count && ![Verdict::Draw, Verdict::None].contains(&game.stalemate) {
            let counts = [
                ("stalemate: with fewer pieces", game.stalemate, "<"),
                ("stalemate: with more pieces", game.stalemate.opposite(), ">"),
                ("stalemate", Verdict::Draw, "=="),
            ];
            for (rule, verdict, sign) in counts.into_iter().rev() {
                self.add(ending(
                    rule,
                    verdict,
                    &format!("stuck() & count(own()) {sign} count(enemy())"),
                ))
                .ranked(Rank::Stuck);
            }
        } else {
            self.add(ending("stalemate", game.stalemate, "stuck()")).ranked(Rank::Stuck);
        }
        let pawn = self.letters_where(|kind| kind.of.is("shogiPawn") && self.may_be_in_hand(kind));
        if game.no_pawn_drop_mate && game.drops && self.has(Type::KING) && !pawn.is_empty() {
            say!(self, "mate by a drop", "placing::mate_loses(game, {pawn:?});");
        }
        if game.shatar_mate && self.has(Type::KING) {
            let strong = self.letters_where(|kind| {
                [Type::KNIGHT, Type::ROOK].contains(&kind.of) || kind.of.is("bers")
            });
            refuse_if(
                self.letters(&[Type::KNIGHT]).len() != 1,
                "`shatarMateRule` without a `knight`",
            )?;
            let (knight, gaits) = (
                self.letters(&[Type::KNIGHT]),
                self.kinds.iter().map(Kind::gait).collect::<Vec<_>>(),
            );
            say!(self, "shak", "royals::mate_needs(game, {strong:?}, {knight:?});").given(gaits);
        }
        Ok(())
    }

    /// The actions that cannot be taken back.
    pub(super) fn progress(&self) -> String {
        let game = self.game;
        let mut sorts = vec!["capturing()".to_owned()];
        sorts.extend(game.drops.then(|| "dropping()".into()));
        let counted =
            || self.kinds.iter().filter(|kind| game.progress_types.concat().contains(&kind.of));
        let one_way: String = counted()
            .filter(|kind| kind.ways_back() == 0)
            .map(|kind| kind.letter.as_str())
            .collect();
        sorts.extend((!one_way.is_empty()).then(|| format!("moving({one_way:?})")));
        for Kind { letter, .. } in
            counted().filter(|kind| (1..kind.quiet_leaps().len()).contains(&kind.ways_back()))
        {
            sorts.push(format!(
                "moving({letter:?}) & none(target().reach(game.gait_of({letter:?})) & origin())"
            ));
        }
        let promotes = |kind: &Kind| {
            game.promoted(kind.of).is_some() && !game.demotion
                || (0..2).any(|side| game.promoting[side].contains(&kind.of))
        };
        if self.kinds.iter().any(|kind| promotes(kind) && !one_way.contains(&kind.letter)) {
            sorts.push("becoming()".into());
        }
        sorts.join(" | ")
    }

    fn counted_endings(&mut self) -> Result<()> {
        let game = self.game;
        let times = game.repetitions.max(2);
        if game.repetitions > 0 {
            if game.no_shuttling {
                let outside_the_palace =
                    self.letters_where(|kind| self.mobility(kind.of) == [self.size.all(); 2]);
                say!(self, "shuttling", "xiangqi::shuttling_loses(game, {outside_the_palace:?});")
                    .ranked(Rank::Counted);
            }
            if game.no_perpetual_check && self.has(Type::KING) {
                say!(self, "perpetual check", "draws::perpetual_check_loses(game, {times});")
                    .replaceable()
                    .ranked(Rank::Counted);
            }
            if game.chasing == Chasing::Asian {
                refuse_if(
                    self.king().as_deref() != Some("K"),
                    "`chasingRule` without a `king = k`",
                )?;
                say!(self, "perpetual chase", "xiangqi::perpetual_chase_loses(game, {times});")
                    .replaceable()
                    .ranked(Rank::Counted);
            }
            let side = if game.repetition_is_for_white { "side_is(\"white\")" } else { "to_act()" };
            match game.repetition {
                Verdict::Draw | Verdict::None => {
                    say!(self, "repetition", "draws::repetition(game, {times});").replaceable()
                }
                verdict => self.add(ending(
                    "repetition",
                    verdict,
                    &format!("{side} & repetitions() >= {times}, #{{ counted: true }}"),
                )),
            }
            .ranked(Rank::Counted);
        }
        if game.quiet_moves > 0 {
            let progress = self.progress();
            say!(self, "progress", "draws::progress(game, {progress});")
                .declaring(&[])
                .replaceable();
        }
        if game.counting != Counting::None {
            let letter = |usual, key| quoted(usual, &self.letters_where(|kind| kind.of.is(key)));
            let given = settings([
                ("pawn", letter("P", "pawn")),
                ("rook", letter("R", "rook")),
                ("khon", letter("S", "silver")),
                ("knight", letter("N", "knight")),
            ]);
            refuse_if(
                given.contains("\"\""),
                "a `countingRule` without a `pawn`, a `rook`, a `silver` and a `knight`",
            )?;
            say!(
                self,
                "counting",
                "counting::{}(game, {given});",
                format!("{:?}", game.counting).to_lowercase()
            )
            .replaceable();
        }
        Ok(())
    }

    fn tie_break(&mut self) {
        const POINTS: [(&str, i32); 6] = [
            ("rook", 13),
            ("janggiCannon", 7),
            ("horse", 5),
            ("janggiElephant", 3),
            ("wazir", 3),
            ("soldier", 2),
        ];
        let score = match self.game.material {
            Material::None => return,
            Material::Unweighted => "count(own())".into(),
            Material::WhiteWins => "when(side_is(\"white\"), 1)".into(),
            Material::BlackWins => "when(side_is(\"black\"), 1)".into(),
            Material::Janggi => {
                let letters = POINTS
                    .map(|(key, points)| (self.letters_where(|kind| kind.of.is(key)), points));
                let terms = letters
                    .iter()
                    .filter(|it| !it.0.is_empty())
                    .map(|(letters, points)| format!("count(own({letters:?})) * {points}"));
                // Black has a point and a half for moving second.
                format!(
                    "when(side_is(\"black\"), 3) + ({}) * 2",
                    terms.reduce(|all, term| format!("{all} + {term}")).unwrap_or("0".into())
                )
            }
        };
        say!(self, "tie-break", "game.tie_break(\"tie-break\", {score});");
    }
}
