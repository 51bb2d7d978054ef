game.extend("chess");
game.piece("A", "archer", "moves two squares forward");
