game.extend("chess");
if capturing() { game.remove("castling"); }
