game.extend("chess");
game.place("Q", "d4");
