//! What only a person at a terminal gets. The plain form is tested by `.test` files.

use std::fs;

use tempfile::TempDir;
use unicode_width::UnicodeWidthStr;

use super::*;
use crate::engine::dice::Dice;
use crate::session::{Kept, Opening};
use crate::view::fault;

const SCREEN: Screen = Screen { columns: 80, rows: 24, has_colour: true, flipped: false };
const CHESS: &str = "game.extend(\"chess\");\n";

struct Desk {
    prompt: Prompt,
    folder: TempDir,
}

impl Desk {
    /// A prompt on which `mine.rhai` is loaded.
    fn new(script: &str) -> Self {
        let session = Session::new(&"chess".parse().unwrap(), &Opening::default()).unwrap();
        let folder = TempDir::new().unwrap();
        let prompt = Prompt::new(session, Mode::Interactive(SCREEN), folder.path()).unwrap();
        let mut desk = Self { prompt, folder };
        desk.save(script);
        desk.enter("load mine.rhai");
        desk
    }

    /// What is on the screen after a line, colours and all.
    fn enter_raw(&mut self, line: &str) -> String {
        let mut ran = self.prompt.run(line).map(|()| true);
        while ran == Ok(true) {
            ran = self.prompt.respond();
        }
        self.screen(ran)
    }

    fn enter(&mut self, line: &str) -> String {
        anstream::adapter::strip_str(&self.enter_raw(line)).to_string()
    }

    fn save(&mut self, script: &str) -> String {
        fs::write(self.folder.path().join("mine.rhai"), script).unwrap();
        let followed = self.prompt.follow_edits();
        anstream::adapter::strip_str(&self.screen(followed)).to_string()
    }

    fn screen(&mut self, ran: Result<bool>) -> String {
        self.prompt.refresh();
        let error = ran.err().map(|error| fault::plain(&error));
        let warnings = self.prompt.take_warnings().into_iter().map(|it| fault::plain(&it));
        self.prompt
            .take_output()
            .into_iter()
            .chain(warnings)
            .chain(error)
            .collect::<Vec<_>>()
            .join("\n")
    }

    fn played(&self) -> String {
        self.prompt.session.played().join(" ")
    }
}

#[track_caller]
fn assert_has(text: &str, part: &str) {
    assert!(text.contains(part), "no `{part}` in:\n{text}");
}

#[test]
fn saving_a_script_loses_nothing_whatever_it_holds() {
    let mut desk = Desk::new(CHESS);
    desk.enter("e4 e5 Nf3 Nc6");
    assert_has(&desk.save("game.extend(\"chess\"\n"), "mine.rhai");
    desk.enter("Bb5");
    let screen = desk.save(&format!("{CHESS}game.piece(\"N\", \"camel\", \"C\");"));
    assert_has(&screen, "`g1f3` is no longer legal");
    assert_eq!(desk.played(), "e2e4 e7e5");
    assert_has(&desk.save(CHESS), "replayed 5 actions");
    assert_eq!(desk.played(), "e2e4 e7e5 g1f3 b8c6 f1b5");
}

#[test]
fn a_script_that_fails_to_load_is_loaded_once_it_is_mended() {
    let mut desk = Desk::new("game.extend(\"ches\");");
    assert_eq!(desk.prompt.session.variant().name, "chess");
    assert_has(&desk.save("game.extend(\"chss\");"), "when you save it");
    desk.save(CHESS);
    assert_eq!(desk.prompt.session.variant().name, "mine");
}

#[test]
fn a_set_up_position_and_typed_rules_outlive_a_reload_and_a_restart() {
    let mut desk = Desk::new(CHESS);
    for line in ["game.piece(\"A\", \"archbishop\", \"BN\")", "remove f1 g1", "put A d4", "Ab5 a6"]
    {
        desk.enter(line);
    }
    let fen = desk.enter("fen");
    desk.save(&format!("{CHESS}game.win(\"hill\", reaches(\"K\", \"e4\"));"));
    assert_eq!(desk.enter("fen"), fen);

    let json = Kept::of(&desk.prompt.session).unwrap().to_json();
    let mut later = Desk::new(CHESS);
    later.prompt.resume(&Kept::parse("game", &json).unwrap().session).unwrap();
    later.enter("");
    assert_eq!(later.enter("fen"), fen);
    assert_eq!(later.prompt.session.files(), desk.prompt.session.files());
    assert_has(&later.enter("O-O"), "2. O-O");
}

#[test]
fn opening_one_game_of_several_says_how_to_get_the_next() {
    let mut desk = Desk::new(CHESS);
    fs::write(desk.folder.path().join("two.pgn"), "1. e4 *\n\n1. d4 *\n").unwrap();
    assert_has(&desk.enter("open two"), "`open two 2`");
    assert!(!desk.enter("open two 2").contains("For the next"));
    assert_eq!(desk.played(), "d2d4");
}

#[test]
fn undo_returns_to_the_game_before_a_new_start() {
    let mut desk = Desk::new(CHESS);
    for line in ["e4 e5", "put Q d4", "new", "undo", "undo"] {
        desk.enter(line);
    }
    assert_eq!(desk.played(), "e2e4 e7e5");
}

#[test]
fn chance_rolls_by_itself_and_the_same_after_an_undo() {
    let mut desk = Desk::new(include_str!("../../../examples/short-leash.rhai"));
    assert_has(&desk.enter("e4"), "chance plays");
    let game = desk.played();
    desk.enter("undo");
    assert_eq!(desk.prompt.session.ply(), 1, "the roll before the move stays");
    desk.enter("e4");
    assert_eq!(desk.played(), game);
    assert_has(&desk.enter("undo 1"), "chance to");
}

#[test]
fn help_fits_the_screen_and_its_examples_work() {
    let mut desk = Desk::new(CHESS);
    assert!(desk.enter("help").lines().count() < SCREEN.rows);
    assert_has(&desk.enter("help extend"), "game.extend");
    for (line, _) in help::OTHER_LINES {
        desk.prompt.run(line).unwrap();
    }
}

#[test]
fn the_end_of_a_round_is_announced() {
    let mut desk = Desk::new("game.extend(\"double-domination\");");
    let screen = desk.enter("e4 e5 Qh5 Nc6 Bc4 Nf6 Qxf7");
    assert_has(&screen, "white wins: checkmate, but play goes on");
    assert_has(&screen, "white 1, black 0");
    let mate = screen.lines().find(|line| line.trim_start().starts_with('7')).unwrap();
    assert_has(mate, "Q");
    assert_has(&desk.enter("moves"), "4. Qxf7");
    assert_has(&desk.enter("moves"), "\n  white wins: checkmate");
    assert_has(&desk.enter("actions"), "P pawn (recruits)");
}

#[test]
fn the_end_of_a_round_is_shown_within_a_line_and_after_the_engine_has_played() {
    let mut desk = Desk::new("game.extend(\"double-domination\");");
    desk.enter("f3 e5 g4");
    assert_has(&desk.enter("go"), "black wins: checkmate, but play goes on");
    let now = desk.prompt.session.now();
    let next = now.id(now.actions()[0]);
    desk.enter("new");
    assert_has(&desk.enter(&format!("f3 e5 g4 Qh4 {next}")), "black wins: checkmate, but");
}

#[test]
fn sides_go_by_the_names_that_the_script_gives_them() {
    let mut desk = Desk::new(&format!("{CHESS}game.side(\"white\", #{{ name: \"red\" }});"));
    assert_has(&desk.enter("play red 1"), "You play red");
    assert_has(&desk.enter("resign"), "0-1, black wins: resignation");
    assert_has(&desk.enter("undo"), "red to move");
}

#[test]
fn play_computer_leaves_the_user_the_side_that_is_to_move() {
    let mut desk = Desk::new(CHESS);
    desk.enter("e4");
    assert_has(&desk.enter("play computer 1"), "You play black");
    assert_has(&desk.enter("e5"), "the engine plays 2.");
}

#[test]
fn a_game_under_other_rules_comes_back_with_its_typed_lines_and_its_script() {
    let mut desk = Desk::new(CHESS);
    for line in ["game.piece(\"N\", \"camel\", \"C\")", "Nc4", "load shogi", "undo"] {
        desk.enter(line);
    }
    assert_eq!(desk.played(), "b1c4");
    assert_has(&desk.save(&format!("{CHESS}// Edited.")), "replayed 1 action");
    assert_has(&desk.enter("redo"), "Shogi");
}

#[test]
fn help_is_rendered_and_every_gait_in_it_can_be_read() {
    let mut desk = Desk::new(CHESS);
    for topic in ["betza", "extend", "game.draw", "draw()", "Region", "castling"] {
        let screen = desk.enter(&format!("help {topic}"));
        assert!(
            !["##", "```", "- `", "|--", "error"].iter().any(|it| screen.contains(it)),
            "{screen}"
        );
    }
    assert!(desk.enter("help betza").lines().count() < SCREEN.rows);
    let rows = help::BETZA.lines().filter(|line| line.starts_with("| `"));
    let first_cells = rows.filter_map(|row| row.split('|').nth(1));
    for gait in first_cells.flat_map(|cell| cell.split('`').skip(1).step_by(2)) {
        crate::notation::betza::parse(gait).unwrap();
    }
}

#[test]
fn why_cites_the_script_and_the_attacker() {
    let mut desk = Desk::new(&format!("{CHESS}game.forbid(\"no knights\", moving(\"N\"));"));
    let answer = desk.enter("why Nf3");
    assert_has(&answer, "no knights");
    assert_has(&answer, "mine.rhai:2): a knight may not move");
    desk.enter("e4 e5 Qh5");
    assert_has(&desk.enter("f6"), "the queen on h5 would attack the king on e8");
}

#[test]
fn big_boards_and_long_lists_fit_the_screen() {
    let mut desk = Desk::new(&format!("{CHESS}game.board(8, 24);"));
    for load in ["mine.rhai", "mine.rhai+alice", "grand-kings", "grand-horde+alice", "chess+alice"]
    {
        assert!(!desk.enter(&format!("load {load}")).contains("error"), "{load}");
        for line in ["board", "actions"] {
            let screen = desk.enter(line);
            assert!(screen.lines().count() < SCREEN.rows, "{screen}");
            assert!(screen.lines().all(|line| line.width() <= SCREEN.columns), "{screen}");
        }
    }
}

#[test]
fn a_script_cannot_steer_the_terminal() {
    let script = r#"//! TitleESC: summary ESC.
        game.extend("chess");
        game.option("mode", "ESC", "help ESC");
        game.piece("N", "horseESC", "N");
        game.hands("handESC");
        game.variable("count", #{ label: "countESC" });
        game.forbid("ruleESC", moving("B")); // ESC
        game.win("winESC", reaches("N", "e5"));
        print("ESC");"#;
    let mut desk = Desk::new(&script.replace("ESC", "\u{1b}]0;\u{7}\u{9b}"));
    let lines = "load mine.rhai,rules,set,put N hand,actions,e4 a6,why Bc4,Bc4,why Ng3,\"\\x1b]\",\
                 print(\"\\x1b]\"),throw \"\\x1b]\",find none,Nf3 a5 Ne5,why,d6,expect result *";
    for line in lines.split(',') {
        let screen = desk.enter_raw(line);
        let own = screen.replace("\u{1b}[", "").replace('\n', "");
        assert!(!own.contains(char::is_control), "{line}: {screen:?}");
    }
    assert_eq!(desk.played(), "e2e4 a7a6 g1f3 a6a5 f3e5");
    assert_eq!(desk.prompt.complete("find win").1, [""; 0]);
}

#[test]
fn tab_completes_what_suits_the_line() {
    let mut desk = Desk::new(CHESS);
    desk.enter("load construction");
    for (line, completed) in [
        ("rel", "reload "),
        ("load king-of", "load king-of-the-hill"),
        ("load chess+ato", "load chess+atomic"),
        ("load mine", "load mine.rhai"),
        ("set tug", "set tug_promotes "),
        ("set push d", "set push diagonal"),
        ("Nf", "Nf3"),
        ("why g1h", "why g1h3"),
        ("expect legal Nf3 Na", "expect legal Nf3 Na3"),
        ("game.exte", "game.extend("),
        ("pos.sid", "pos.side"),
    ] {
        let (start, options) = desk.prompt.complete(line);
        let lines: Vec<_> = options.iter().map(|it| format!("{}{it}", &line[..start])).collect();
        assert_eq!(lines, [completed]);
    }
    for line in ["", " ", "é ", "set  ", "load +é/", "王.", "put \u{a0}"] {
        assert!(line.is_char_boundary(desk.prompt.complete(line).0));
    }
}

#[test]
fn only_rhai_goes_on_in_the_next_line() {
    let desk = Desk::new(CHESS);
    let is_open = |pasted| crate::session::Gatherer::is_left_open(&desk.prompt, pasted);
    assert!(is_open("e4 e5\nif true {\n  1") && !is_open("if true {\n}\nQh5+"));
    assert!(
        ["if true {", "1 +", "game.piece(\"A\","].iter().all(|it| desk.prompt.is_incomplete(it))
    );
    assert!(
        !["Nf3+", "why Qh5+", "expect result *", "# ("]
            .iter()
            .any(|it| desk.prompt.is_incomplete(it))
    );
}

#[test]
fn no_line_panics_and_a_failed_one_changes_nothing() {
    const PARTS: &str = "0 1 3 99999999999999999999 -1 e4 e2 e7 a1 z9 e4.2 K p ?N +P hand white black \
        off legal illegal result * O-O N@e4 e2e4 c1d2:push wait:7 é 王x \" : @ + = quiet_moves";
    let parts: Vec<&str> = PARTS.split(' ').collect();
    let is_quick = |name: &&str| !["find", "perft", "hint", "go", "play", "quit"].contains(name);
    let firsts: Vec<&str> = words::all().map(|word| word.name).filter(is_quick).collect();
    let games = ["construction", "double-domination+alice", "crazyhouse+kungfu", "chess+avalanche"];
    for (stream, game) in (0..).zip(games) {
        let (mut desk, mut dice) = (Desk::new(CHESS), Dice::new(0, stream));
        desk.prompt.run(&format!("load {game}")).unwrap();
        for _ in 0..150 {
            let now = desk.prompt.session.now().clone();
            let legal = dice.pick(now.actions()).map(|action| now.id(action)).unwrap_or_default();
            let mut line =
                [&legal, firsts[dice.below(firsts.len())]][dice.below(3).min(1)].to_owned();
            (0..dice.below(3))
                .for_each(|_| line += &format!(" {}", parts[dice.below(parts.len())]));
            let before = (desk.played(), desk.prompt.session.undone().count());
            desk.prompt.complete(&line);
            if desk.prompt.run(&line).is_err() {
                assert_eq!((desk.played(), desk.prompt.session.undone().count()), before, "{line}");
                assert!(desk.prompt.session.now().position() == now.position(), "{line}");
            }
            desk.screen(Ok(true));
        }
    }
}

#[test]
fn the_manual_lists_every_word() {
    let manual = include_str!("../../../docs/repl.md");
    for word in words::all() {
        assert_has(manual, &format!("| `{}` | {} |", word.usage().replace('|', "\\|"), word.help));
    }
}
