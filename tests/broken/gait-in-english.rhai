game.extend("chess");
game.piece("A", "archer", "like a rook or a knight");
