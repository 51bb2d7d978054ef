//! A designer's own pictures of pieces.

use crate::support::{Folder, heterodox};

const SVG: &str = r#"<svg xmlns="http://www.w3.org/2000/svg"><script>alert(1)</script></svg>"#;

fn script(image: &str) -> String {
    format!("game.extend(\"chess\");\ngame.picture(\"Q\", \"{image}\", \"black\");")
}

#[test]
fn a_picture_is_packed_and_only_ever_drawn_as_an_image() {
    let (home, abroad) = (Folder::new(), Folder::new());
    home.write("art/queen.svg", SVG).write("mine.rhai", script("art/queen.svg"));
    let board = home.run(&["svg", "mine.rhai"]).ok();
    assert!(board.matches("<image ").count() == 1 && !board.contains("script"));
    home.run(&["pack", "mine.rhai", "-o", "packed.rhai"]).ok();
    abroad.write("packed.rhai", home.read("packed.rhai"));
    assert_eq!(abroad.run(&["svg", "packed.rhai"]).ok(), board);
}

#[test]
fn a_bad_picture_is_refused_at_its_line() {
    let folder = Folder::new();
    folder.write("outer.svg", SVG).write("game/notes.txt", SVG).write("game/text.png", "text");
    folder.write("game/large.svg", format!("{SVG}{}", " ".repeat(128 << 10)));
    for (image, cause) in [
        ("../outer.svg", "outside this script's folder"),
        ("notes.txt", "has to end in"),
        ("missing.png", "no such file"),
        ("text.png", "not a whole PNG or SVG"),
        ("large.svg", "larger than 128 KiB"),
        ("data:image/png;base64,<b>", "damaged"),
    ] {
        let error =
            folder.write("game/mine.rhai", script(image)).run(&["svg", "game/mine.rhai"]).failed();
        assert!(error.contains(cause) && error.contains("mine.rhai:2"), "{error}");
    }
}

#[test]
fn a_released_script_with_pictures_opens() {
    let board = heterodox(&["svg", "tests/released/2/pictures.rhai"]).ok();
    assert!(
        board.contains("data:image/png;base64,") && board.contains("data:image/svg+xml;base64,")
    );
}
