game.extend("chess");
game.piece("A", "archer", "N", #{ captures: "B" });
