game.extend("chess");
game.sides(["red", "blue", "green"]);
