//! What the engine has learnt of a game: the pieces' values, and their good squares.

use anstyle::{Ansi256Color, Style};
use serde::Serialize;
use unicode_width::UnicodeWidthStr;

use super::text::{bold, counted, inline, labelled, table, wrapped};
use crate::analysis::learn::{Lesson, Worth, champion, score};
use crate::engine::{Engine, Learnt, LearntFile};
use crate::kernel::Square;

/// One kind of piece. Its figures are in hundredths of the weakest piece, before learning.
#[derive(Serialize)]
pub struct Piece {
    pub letter: String,
    pub name: String,
    /// What the rules alone suggest.
    pub guess: i32,
    /// `None` for a piece that a side cannot lose, or that was not on the board.
    pub value: Option<i32>,
    /// For the first side, from a1 on: how much better than usual the piece stands there.
    pub squares: Vec<i32>,
}

pub fn pieces(novice: &Engine, lesson: &Lesson) -> Vec<Piece> {
    let (rules, evaluator) = (&novice.evaluator().rules, novice.evaluator());
    let (board, unit) = (rules.board(), evaluator.tables(rules.board()).guesses.unit);
    let hundredths = |points: f64| (points * 100.0 / f64::from(unit)).round() as i32;
    let pieces = rules.pieces().iter().zip(&lesson.pieces).map(|(piece, worth)| {
        let Worth { kind, value, ref squares } = *worth;
        let mean = squares.iter().sum::<f64>() / squares.len() as f64;
        Piece {
            letter: kind.to_string(),
            name: piece.name.clone(),
            guess: novice.guess(board, kind),
            value: value.map(hundredths),
            squares: squares.iter().map(|points| hundredths(points - mean)).collect(),
        }
    });
    pieces.collect()
}

/// Says that learning starts from another game's file.
pub fn inheritance(donor: &LearntFile) -> String {
    format!("Starting from what was learnt for {}.", inline(&donor.title))
}

/// How a learnt engine did in its trial against `holder`, as a sentence.
pub fn gain(trial: Option<[u64; 3]>, holder: Option<&Learnt>) -> String {
    let Some((trial, score)) = trial.and_then(|trial| Some((trial, score(trial)?))) else {
        return "There was no time to measure the gain.".into();
    };
    let elo = |score: f64| -400.0 * (1.0 / score.clamp(0.001, 0.999) - 1.0).log10() + 0.0;
    let ([wins, draws, losses], [low, high]) = (trial, score.interval.unwrap_or([0.0, 1.0]));
    let [value, least, most] = [score.value, low, high].map(|it| 100.0 * it);
    let holder = holder
        .map_or("nothing".into(), |it| format!("from {}", counted(it.games as usize, "game")));
    format!(
        "Against the engine that has learnt {holder} it scores {value:.0}% ({least:.0} to {most:.0}), \
         with +{wins} ={draws} -{losses}. That is {:+.0} Elo ({:+.0} to {:+.0}).",
        elo(score.value),
        elo(low),
        elo(high),
    )
}

/// What the engine plays with, now that the latest network has had its trial.
fn standing(latest: &Learnt, used: Option<&Learnt>) -> String {
    match used {
        Some(used) if used == latest => "The engine plays with this from now on.".into(),
        Some(used) => format!(
            "The engine keeps to what it knew after {} until that is clearly beaten. More learning \
             may bring that.",
            counted(used.games as usize, "game")
        ),
        None => {
            "It is not used until it clearly wins a trial. More learning may bring that.".into()
        }
    }
}

pub fn text(
    title: &str,
    novice: &Engine,
    lesson: &Lesson,
    holder: Option<&Learnt>,
    columns: usize,
) -> String {
    let learnt = &lesson.learnt;
    let verdict =
        format!("{} {}", gain(learnt.trial, holder), standing(learnt, champion(holder, learnt)));
    let (pieces, board) = (pieces(novice, lesson), novice.evaluator().rules.board());
    let units = |hundredths: i32| format!("{:.1}", f64::from(hundredths) / 100.0);
    let name = |piece: &Piece| format!("{} {}", piece.letter, inline(&piece.name));
    let row = |piece: &Piece| {
        Some((name(piece), format!("{:>5}  (guessed {})", units(piece.value?), units(piece.guess))))
    };
    let rows: Vec<_> = pieces.iter().filter_map(row).collect();
    let squares: Vec<Square> = board.squares().collect();
    let map = |piece: &Piece| {
        let most = piece.squares.iter().map(|it| it.abs()).max().unwrap_or(0).max(1);
        let shade = |square| {
            let worth =
                squares.iter().position(|&it| it == square).map_or(0, |it| piece.squares[it]);
            ((worth + most) * 10 / (2 * most + 1)).to_string()
        };
        let lines = labelled(board, |square| format!("{MARK}{}", shade(square)));
        [vec![format!("{} (±{})", name(piece), units(most))], lines].concat()
    };
    let maps: Vec<Vec<String>> = pieces.iter().map(map).collect();
    let width = maps.iter().flatten().map(|line| line.width()).max().unwrap_or(0) + 3;
    let mut parts = vec![
        bold(&format!(
            "{}, after {} of self-play",
            inline(title),
            counted(learnt.games as usize, "game")
        )),
        wrapped("", verdict.split_whitespace(), 0, columns),
    ];
    if !rows.is_empty() {
        parts.push(format!("{}\n{}", bold("What a piece is worth"), table(&rows, columns)));
    }
    parts.push(bold("Where the first side's pieces stand well, from 0 to 9"));
    for band in maps.chunks((columns / width).max(1)) {
        let line = |row: usize| {
            let cells = band
                .iter()
                .map(|map| format!("{}{}", map[row], " ".repeat(width - map[row].width())));
            coloured(cells.collect::<String>().trim_end())
        };
        parts.push((0..band[0].len()).map(line).collect::<Vec<_>>().join("\n"));
    }
    parts.join("\n\n")
}

/// Has no width, and tells a square's digit from that of a rank.
const MARK: char = '\u{200b}';

fn coloured(line: &str) -> String {
    const BLUE_TO_RED: [u8; 10] = [27, 33, 75, 117, 252, 252, 222, 215, 208, 196];
    let mut parts = line.split(MARK);
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |all, part| match part.chars().next().and_then(|it| it.to_digit(10)) {
        Some(digit) => {
            let style =
                Style::new().fg_color(Some(Ansi256Color(BLUE_TO_RED[digit as usize]).into()));
            format!("{all}{style}{digit}{style:#}{}", &part[1..])
        }
        None => all + part,
    })
}
