game.extend("chess");
game.board(8, 10);
game.sides(["red", "blue", "yellow", "green"]);
