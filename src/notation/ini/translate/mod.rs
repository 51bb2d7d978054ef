//! Says a game's rules in the statements of a script. Each file here writes one topic.

mod castling;
mod check;
mod drops;
mod effects;
mod endings;
mod kinds;
mod promotion;
mod setup;

use super::area::{Area, Sided, Size};
use super::config::Config;
use super::pieces::Type;
use super::start::Start;
use super::statement::{Script, Statement};
use super::values::{Enclosing, Verdict, Walling};
use crate::kernel::{Fault, Result};
use kinds::Kind;

struct Writer<'a> {
    game: &'a Config,
    size: Size,
    start: Start,
    kinds: Vec<Kind>,
    statements: Vec<Statement>,
    regions: Vec<(String, String)>,
    paragraph: usize,
}

type Topic = fn(&mut Writer<'_>) -> Result<()>;

/// Adds a statement with a name and a text, which are both format strings.
macro_rules! say {
    ($writer:expr, $name:literal, $($text:tt)+) => {{
        let statement = crate::notation::ini::statement::Statement::new(&format!($name), format!($($text)+));
        $writer.add(statement)
    }};
}
use say;

pub fn script(game: &Config) -> Result<Script> {
    refuse_if(game.two_boards, "`twoBoards`: its pieces come from a second game")?;
    let mut writer = Writer::new(game)?;
    writer.refuse_clashes()?;
    let paragraphs: [&[Topic]; 4] = [
        &[|it| it.equipment()],
        &[|it| it.long_steps(), |it| it.promotion(), |it| it.castling(), |it| it.drops()],
        &[|it| it.check(), |it| it.effects()],
        &[|it| it.endings()],
    ];
    for topics in paragraphs {
        writer.paragraph += 1;
        topics.iter().try_for_each(|topic| topic(&mut writer))?;
    }
    let (progress, has_pawns) = (writer.progress(), writer.has(Type::PAWN));
    let Writer { statements, regions, size, .. } = writer;
    Ok(Script { statements, size, quiet_moves: game.quiet_moves, progress, regions, has_pawns })
}

/// The castling rights at a game's start.
pub fn castling_rights(game: &Config) -> Result<Vec<castling::Right>> {
    Ok(if game.castling { Writer::new(game)?.rights() } else { Vec::new() })
}

/// Refuses what a script would not play as Fairy-Stockfish does.
fn refuse_if(holds: bool, what: &str) -> Result<()> {
    if holds { Err(Fault::new(format!("there is no translation for {what}"))) } else { Ok(()) }
}

impl<'a> Writer<'a> {
    fn new(game: &'a Config) -> Result<Self> {
        let start = game.start()?;
        let (size, kinds) = (game.size(), kinds::in_play(game, &start)?);
        let (statements, regions) = (Vec::new(), Vec::new());
        Ok(Self { game, size, start, kinds, statements, regions, paragraph: 0 })
    }

    fn add(&mut self, statement: Statement) -> &mut Statement {
        self.statements.push_mut(Statement { paragraph: self.paragraph, ..statement })
    }

    fn has_said(&self, name: &str) -> bool {
        self.statements.iter().any(|statement| statement.name == name)
    }

    /// A region's text. If that turns out long, the script will give it this name.
    fn region(&mut self, name: &str, areas: Sided<Area>) -> String {
        let text = self.size.region(areas);
        self.regions
            .push((name.replace(|sign: char| !sign.is_ascii_alphanumeric(), "_"), text.clone()));
        text
    }

    /// As [`region`](Self::region), unless that is the whole board.
    fn limit(&mut self, name: &str, areas: Sided<Area>) -> Option<String> {
        areas
            .iter()
            .any(|&area| !(self.size.all() - area).is_empty())
            .then(|| self.region(name, areas))
    }

    fn letters_where(&self, test: impl Fn(&Kind) -> bool) -> String {
        self.kinds.iter().filter(|kind| test(kind)).map(|kind| kind.letter.as_str()).collect()
    }

    /// The kinds that move as one of these types.
    fn letters(&self, types: &[Type]) -> String {
        self.letters_where(|kind| types.contains(&kind.of) || types.contains(&Type::ANY))
    }

    fn has(&self, of: Type) -> bool {
        self.kinds.iter().any(|kind| kind.of == of)
    }

    fn king(&self) -> Option<String> {
        Some(self.letters(&[Type::KING])).filter(|letter| !letter.is_empty())
    }

    /// Where a type may go.
    fn mobility(&self, of: Type) -> Sided<Area> {
        let areas = self.game.per_type.mobility.get(&of).copied().unwrap_or_default();
        areas.map(|area| if area.is_empty() { self.size.all() } else { area & self.size.all() })
    }

    fn has_hands(&self) -> bool {
        self.game.drops || self.game.captures_to_hand || self.start.in_hand().next().is_some()
    }

    /// Pairs of keys that Fairy-Stockfish does not support together, or plays by accident.
    fn refuse_clashes(&self) -> Result<()> {
        let game = self.game;
        let has_walls = game.walling != Walling::None;
        let petrifies = !self.letters(&game.petrified).is_empty();
        let passes = game.pass.contains(&true) || game.pass_if_stuck.contains(&true);
        let hops = self.kinds.iter().flat_map(|kind| &kind.terms).any(|term| term.hops());
        let (turns_over, has_king) = (self.kinds.iter().any(Kind::has_plus), self.has(Type::KING));
        let pawns_promote =
            (0..2).any(|side| !self.pawns(side).is_empty() && !self.choices(side).is_empty());
        let may_find_no_room =
            game.wall_region.iter().any(|&zone| !(self.size.all() - zone).is_empty())
                || self.kinds.iter().any(|kind| {
                    kind.ways_back() < kind.quiet_leaps().len()
                        || self.mobility(kind.of) != [self.size.all(); 2]
                });
        let lacks_a_type = game.extinction_types.iter().any(|&of| of != Type::ANY && !self.has(of));
        let is_confined =
            |kind: &Kind| kind.of != Type::KING && self.mobility(kind.of) != [self.size.all(); 2];
        let promotes_a_royal = self
            .pseudo_royals()
            .iter()
            .any(|of| *of == Type::PAWN || game.promoting.concat().contains(of));
        let clashes = [
            (
                pawns_promote && promotes_a_royal,
                "`extinctionPseudoRoyal` for a type that promotes as a pawn",
            ),
            (
                !game.checking && has_king && self.kinds.iter().any(is_confined),
                "`checking = false` with a `mobilityRegion`",
            ),
            (game.demotion && pawns_promote, "`pieceDemotion` with `promotionPieceTypes`"),
            (game.no_dead_ends && (has_walls || petrifies), "`immobilityIllegal` with new walls"),
            (
                game.walling == Walling::Arrow && may_find_no_room,
                "`wallingRule = arrow` where a piece may be unable to shoot back",
            ),
            (
                lacks_a_type && game.extinction != Verdict::None && !game.pseudo_royal,
                "`extinctionPieceTypes` with a type that is not in play, which ends the game at once",
            ),
            (has_walls && game.blast, "`wallingRule` with `blastOnCapture`"),
            (has_walls && petrifies, "`wallingRule` with `petrifyOnCaptureTypes`"),
            (has_walls && game.pseudo_royal, "`wallingRule` with `extinctionPseudoRoyal`"),
            (has_walls && self.has_hands(), "`wallingRule` with pieces in hand"),
            (has_walls && passes, "`wallingRule` with passing"),
            (has_walls && turns_over, "`wallingRule` with `promotedPieceType`"),
            (game.walling == Walling::Duck && has_king, "`wallingRule = duck` with a `king`"),
            (
                hops && (has_walls || petrifies || !self.start.holes.is_empty()),
                "a piece that hops on a board with walls",
            ),
            (
                game.enclosing_drop == Enclosing::Reversi && !self.start.holes.is_empty(),
                "`enclosingDrop = reversi` on a board with walls, which Fairy-Stockfish sees through",
            ),
            (game.blast && has_king, "`blastOnCapture` with a `king`"),
            (
                game.flipping != Enclosing::None && (has_king || game.pseudo_royal),
                "`flipEnclosedPieces` with royal pieces",
            ),
            (petrifies && game.captures_to_hand, "`petrifyOnCaptureTypes` with `capturesToHand`"),
            (
                has_king && game.petrified.contains(&Type::KING),
                "a `king` among `petrifyOnCaptureTypes`",
            ),
            (
                game.drop_loop && game.captures_to_hand && turns_over,
                "`dropLoop` with `promotedPieceType`",
            ),
        ];
        clashes.into_iter().try_for_each(|(holds, what)| refuse_if(holds, what))
    }
}
