game.extend("chess");
game.put("d4", "Q");
