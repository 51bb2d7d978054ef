game.extend("chess");
game.board([". . .", ". x ."]);
