//! Flipello 10: Flipello on 10x10.
//!
//! @by After Goro Hasegawa's Othello
game.extend("flipello");
game.board(10, 10);
game.armies(["", "", "", "", "....P.....", ".....P...."]);
game.on("ready", "reserve", add_to_hand("P", 96));
