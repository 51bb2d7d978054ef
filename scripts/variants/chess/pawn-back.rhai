//! Pawn Back: chess in which a pawn may also step back, as far as its second rank.
//!
//! It does not capture so. Only captures and promotions restart the count of fifty moves.
//!
//! @by Vladimir Kramnik, with Nenad Tomašev, Ulrich Paquet and Demis Hassabis
import "lib/draws" as draws;
import "lib/orthodox" as orthodox;

game.extend("chess");
game.remove("pawn on the first rank");
game.piece("P", "pawn", "fbmWfcF", #{ to: ranks(2, -1), unlettered: true });
game.action("long step", #{ piece: "P", gait: "fmnD", from: rank(2), to: ranks(2, -1) });
orthodox::en_passant(game, #{ to: ranks(2, -1) });
draws::progress(game, capturing() | becoming());
