game.extend("chess");
game.piece("A", "archer", #{ move: "N", captures: "B" });
