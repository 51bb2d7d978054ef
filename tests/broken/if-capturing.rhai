game.extend("chess");
if capturing { remove(target()); }
