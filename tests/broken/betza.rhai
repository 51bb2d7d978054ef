game.extend("chess");
game.piece("N", "knight", "NuW");
