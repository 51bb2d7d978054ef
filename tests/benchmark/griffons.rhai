//! Chess with griffons for queens.
game.extend("chess");
game.piece("Q", "griffon");
