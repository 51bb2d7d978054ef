game.extend("chess");
game.remove("Q");
