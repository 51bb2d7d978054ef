//! Grand Horde: 128 white pawns and no king, against four black sets on 16x16.
//!
//! White wins when Black has no king; Black's kings follow the rules of Grand Kings.
//!
//! Rulings: Black wins when White has nothing left, promoted pieces included. The account also speaks of twelve sets,
//! which would not make 128 pawns; its count and its two full boards agree, so they stand. Pawns and draws are
//! as in Grand Kings.
//!
//! @by PirateMonkeyAlpha, a Wikipedia user
import "lib/orthodox" as orthodox;

game.extend("grand-kings");
let horde = [];
horde.pad(8, "PPPPPPPP PPPPPPPP");
game.army("white", horde);
orthodox::king_capture(game, ["K"]);
game.lose("wiped out", none(own()));
