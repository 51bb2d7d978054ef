//! Saved games.

use std::fs;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;
use tempfile::TempDir;

use super::{load, play, root};
use crate::game::Game;
use crate::kernel::Node;
use crate::notation::san;
use crate::record::{SavedGame, link};
use crate::script::{Spec, Variant};

fn saved(game: &str, fen: &str, moves: &str) -> SavedGame {
    let variant = load(game);
    let game = play(&variant, fen, moves);
    SavedGame::new(variant, 0, game)
}

fn parse(text: &str) -> SavedGame {
    SavedGame::parse("game.pgn", text).unwrap()
}

fn refusal(text: &str) -> String {
    SavedGame::parse("game.pgn", text).err().unwrap().to_string()
}

fn go_on(saved: &mut SavedGame, text: &str) {
    saved.game.play(san::read(saved.game.now(), text).unwrap()).unwrap();
}

#[test]
fn an_orthodox_game_is_standard_pgn() {
    insta::assert_snapshot!(saved("chess", "", "f3 e5 g4 Qh4").to_pgn().unwrap(), @r#"
    [Event "?"]
    [Site "?"]
    [Date "????.??.??"]
    [Round "?"]
    [White "?"]
    [Black "?"]
    [Result "0-1"]
    [Seed "0"]
    [Heterodox "1"]

    1. f3 e5 2. g4 Qh4# 0-1
    "#);
}

#[test]
fn a_record_names_its_variant_options_and_start() {
    let fen = "4k3/8/8/8/8/8/4P3/4K3 b - - 0 12";
    let text = saved("chess+atomic --set pawns_immune=false", fen, "Kd8 e4").to_pgn().unwrap();
    for part in ["[Variant \"chess+atomic\"]", "[Options \"pawns_immune=false\"]", fen, "12... Kd8"]
    {
        assert!(text.contains(part), "{part} in {text}");
    }
    assert_eq!(parse(&text).variant.changed_options().count(), 1);
}

#[test]
fn a_drawn_set_up_is_spelt_out_for_other_programs() {
    let variant = load("chess960");
    let game = Game::new(Node::start(&variant.rules, 7).unwrap());
    let text = SavedGame::new(variant, 7, game).to_pgn().unwrap();
    for part in ["[Variant \"Chess960\"]", "[SetUp \"1\"]", "[FEN \"", "[Seed \"7\"]"] {
        assert!(text.contains(part), "{part} in {text}");
    }
}

#[test]
fn variants_are_known_by_other_programs_names() {
    let names = [
        ("Standard", "chess"),
        ("From Position", "chess"),
        ("normal", "chess"),
        ("fischerandom", "chess960"),
        ("Chess 960", "chess960"),
        ("kingOfTheHill", "king-of-the-hill"),
        ("3check", "three-check"),
    ];
    for (tag, name) in names {
        assert_eq!(parse(&format!("[Variant \"{tag}\"] *")).variant.name, name);
    }
    let shredder = "[FEN \"nbbrknrq/pppppppp/8/8/8/8/PPPPPPPP/NBBRKNRQ w GDgd - 0 1\"] *";
    assert_eq!(parse(shredder).variant.name, "chess960");
}

#[test]
fn a_users_game_opens_where_its_files_are_gone() {
    let folder = TempDir::new().unwrap();
    let script = "import \"leaper\" as it;\ngame.extend(\"chess\");\n\
                  game.piece(\"N\", \"leaper\", game.option(\"gait\", it::gait(), \"Its move\"));";
    fs::write(folder.path().join("mine.rhai"), script).unwrap();
    fs::write(folder.path().join("leaper.rhai"), "fn gait() { \"N\" }").unwrap();
    let spec = format!("{}+atomic --set gait=C", folder.path().join("mine.rhai").display());
    let variant = Variant::load(&spec.parse().unwrap()).unwrap();
    let text = SavedGame::new(variant.clone(), 0, play(&variant, "", "Nc4")).to_pgn().unwrap();
    assert!(!text.contains(&*folder.path().to_string_lossy()));
    folder.close().unwrap();

    let mut reply = parse(&text);
    go_on(&mut reply, "Nf5");
    let answer = reply.to_pgn().unwrap();
    assert_eq!(answer, text.replace("1. Nc4", "1. Nc4 Nf5"));
    assert_eq!(parse(&answer).variant.name, "mine+atomic");
}

#[test]
fn a_record_cannot_have_a_file_read() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("mine.rhai");
    fs::write(&path, "game.extend(\"chess\");").unwrap();
    let path = path.display().to_string().replace('\\', "/");
    for name in [path.clone(), format!("chess+{path}")] {
        assert!(refusal(&format!("[Variant \"{name}\"] *")).contains("names the file"));
    }
    assert!(refusal(&format!("[Event \"?\"]\n%| game.extend(\"{path}\");\n*")).contains("outside"));
}

#[test]
fn tags_and_comments_last_as_long_as_their_moves() {
    let text = "[White \"Zoë\"] [Opening \"Open\"] [Termination \"resigned\"]\n\
                {Before} 1. e4! {Best} (1. d4) e5 {Solid} 1-0";
    let mut game = parse(text);
    let kept = game.to_pgn().unwrap();
    assert!(kept.contains("{Before} 1. e4 $1 {Best} (1. d4) 1... e5 {Solid} 1-0"), "{kept}");
    assert!(kept.contains("[White \"Zoë\"]") && kept.contains("[Termination"));

    game.game.undo().unwrap();
    go_on(&mut game, "c5");
    let changed = game.to_pgn().unwrap();
    assert!(changed.contains("{Best} (1. d4) 1... c5 *"), "{changed}");
    assert!(changed.contains("[Opening \"Open\"]") && !changed.contains("[Termination"));
}

#[test]
fn a_record_goes_on_past_a_counted_draw() {
    let game = parse(&format!("{} e4 0-1", "Nf3 Nf6 Ng1 Ng8 ".repeat(3)));
    assert_eq!(game.game.actions().len(), 13);
}

#[test]
fn an_id_that_looks_like_a_number_or_a_result_survives() {
    let script = r#"game.extend("chess"); game.action("one", #{ tag: "1-0" }); game.action("two", #{ tag: "7" });"#;
    let text = saved(script, "", "1-0 7 e4").to_pgn().unwrap();
    assert_eq!(parse(&text).game.actions().len(), 3);
}

/// Opens a stored game, saves it and opens it again, and gives the text, which must not change.
fn reopened(text: &str, played: usize, set_aside: &[&str], warning: &str) -> String {
    let opened = parse(text);
    assert!(opened.warnings.iter().any(|it| it.cause().contains(warning)), "{:?}", opened.warnings);
    let again = opened.to_pgn().unwrap();
    let linked = link::read(&link::write(&opened, link::LOCAL).unwrap()).unwrap();
    for game in [opened, parse(&again), linked] {
        assert_eq!(game.game.actions().len(), played);
        assert_eq!(game.set_aside, set_aside);
        assert_eq!(game.to_pgn().unwrap(), again);
    }
    again
}

#[test]
fn a_stored_game_opens_as_far_as_the_rules_allow_and_keeps_the_rest() {
    let moves = "1. e4 {one} e5 2. Ke3! {two} (2. d4) Nc6 {three} 1-0";
    let again = reopened(&format!("[Heterodox \"1\"] {moves}"), 2, &["Ke3", "Nc6"], "not legal");
    assert!(again.contains("[SetAside \"Ke3 $1 {two} (2. d4) Nc6 {three} 1-0\"]"), "{again}");
    assert!(again.contains("1. e4 {one} 1... e5 *"), "{again}");
    assert!(refusal(moves).contains("`Ke3` is not legal"));
    let scored = reopened("[Result \"3/4-1/4\"] [Heterodox \"1\"] e5 *", 0, &["e5"], "not legal");
    assert_eq!(parse(&scored).annotations.result(), "3/4-1/4");
}

#[test]
fn actions_that_were_set_aside_return_once_they_are_legal() {
    let text = "[SetAside \"Nf3 {back} b8c6 1-0\"] [Heterodox \"1\"] 1. e4 e5 *";
    let again = parse(text).to_pgn().unwrap();
    assert!(again.contains("2. Nf3 {back} 2... Nc6 1-0") && !again.contains("SetAside"), "{again}");
}

#[test]
fn a_stored_start_or_option_that_the_rules_refuse_is_kept() {
    for (fen, moves, warning) in [
        ("4k3/8/8/8/8/8/8/3K3R w K - 0 1", ["O-O", "Kd7"], "castling rights"),
        ("4k3/8/8/8/8/8/4P3/3K3Z w - - 0 1", ["e4", "Kd7"], "`Z`"),
    ] {
        let text = format!("[FEN \"{fen}\"] [Heterodox \"1\"] {} *", moves.join(" "));
        assert!(reopened(&text, 0, &moves, warning).contains(&format!("[OriginalFEN \"{fen}\"]")));
    }
    let text = "[Options \"gone=1 quiet_moves=9\"] [Heterodox \"1\"] 1. e4 *";
    let again = reopened(text, 1, &[], "`gone`");
    assert!(again.contains("[OriginalOptions \"gone=1 quiet_moves=9\"]"), "{again}");
    assert!(again.contains("[Options \"quiet_moves=9\"]"), "{again}");
}

#[test]
fn a_released_game_keeps_what_it_had_set_aside() {
    let text = fs::read_to_string(root().join("tests/released/3/set-aside.pgn")).unwrap();
    let again = parse(&text).to_pgn().unwrap();
    assert!(again.contains("O-O {At last} Kd7 1-0") && again.contains("3K3R w K "), "{again}");
}

#[test]
fn the_largest_scripts_are_saved_and_opened_again() {
    let folder = TempDir::new().unwrap();
    let path = folder.path().join("big.rhai");
    let filled = |start: &str, size: usize| format!("{start}{}", "x".repeat(size - start.len()));
    let plain = filled("game.extend(\"chess\");\n//", 1 << 20);
    let packed =
        filled(&format!("game.extend(\"chess\");\n//// file: a\n{}", "\n".repeat(9999)), 8 << 20);
    for script in [plain, packed] {
        fs::write(&path, script).unwrap();
        let spec = format!("{}+atomic --set quiet_moves=9", path.display());
        let variant = Variant::load(&spec.parse().unwrap()).unwrap();
        let saved = SavedGame::new(variant.clone(), 0, play(&variant, "", "e4"));
        let linked = link::read(&link::write(&saved, link::LOCAL).unwrap()).unwrap();
        assert_eq!(linked.game.actions().len(), 1);
    }
}

#[test]
fn a_game_that_could_not_be_opened_again_is_not_saved() {
    let mut game = saved("chess", "", "e4");
    game.annotations.set_tag("Event", "x".repeat(8 << 20));
    assert!(game.to_pgn().unwrap_err().cause().contains("could not be opened again"));
}

#[test]
fn errors_give_their_line() {
    let errors = [
        "[Event \"?\"]\n\n1. e4 e5\n2. Ke3 *",
        "\n[Heterodox \"2\"]\n*",
        "[Variant \"Crazyhuose\"]\n*",
        "",
    ];
    insta::assert_snapshot!(errors.map(refusal).join("\n"), @r"
    game.pgn:4: `Ke3` is not legal here
    game.pgn:2: this game was saved in format 2, and this Heterodox reads format 1 (install a newer Heterodox)
    game.pgn:1: there is no variant `Crazyhuose` (did you mean `crazyhouse`?)
    game.pgn holds no game
    ");
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// The texts are those that PGN gives a meaning to, and a script may use any of them.
    #[test]
    fn whatever_is_saved_opens_again(
        texts in vec("(e4|Nf3|1-0|O-O|--|[a-c1 .:*{}();$!?+#%\"\\[\\]\\\\é\n]){1,3}", 5),
        picks in vec(any::<Index>(), 6),
    ) {
        let [san, tag, choice, name, value] = &texts[..] else { unreachable!() };
        let script = format!(
            "game.extend(\"chess\"); game.option(\"note\", {value:?}, \"\");
             game.action({name:?}, #{{ san: {san:?}, tag: \"skip\" }});
             game.action(\"hop\", #{{ piece: \"N\", gait: \"D\", tag: {tag:?} }});
             game.action(\"say\", #{{ choices: [{choice:?}] }});"
        );
        let mut spec = Spec::from_source("mine.rhai", &script);
        spec.set("note", tag);
        // A text that could not be saved has to be refused before play begins.
        let Ok(variant) = Variant::load(&spec) else { return Ok(()) };
        let Ok(start) = Node::start(&variant.rules, 0) else { return Ok(()) };
        let mut game = Game::new(start);
        for pick in picks {
            let actions = game.now().actions();
            let unusual = &actions[actions.len().saturating_sub(4)..];
            if !unusual.is_empty() {
                game.play(*pick.get(unusual)).unwrap();
            }
        }
        let ids = game.ids().unwrap();
        let pgn = SavedGame::new(variant, 0, game).to_pgn().unwrap();
        let opened = SavedGame::parse("game.pgn", &pgn).map_err(|it| TestCaseError::fail(format!("{it}\n{pgn}")))?;
        prop_assert_eq!(opened.game.ids().unwrap(), ids, "{}", pgn);
    }
}
