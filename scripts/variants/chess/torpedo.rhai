//! Torpedo: chess in which a pawn may step two squares from anywhere.
//!
//! Each such step can be taken en passant.
//!
//! @by Vladimir Kramnik, with Nenad Tomašev, Ulrich Paquet and Demis Hassabis
game.extend("chess");
game.action("long step", #{ piece: "P", gait: "fmW2-2" });
