//! Paradigm: chess with dragon bishops, which also move as the horse of xiangqi.
//!
//! This is the orthodox array of a game that has thirty.
//!
//! @by Lourenzo van Niekerk and Craig Willenberg
game.extend("chess");
game.piece("B", "dragon bishop", "BnN", #{ glyph: "archbishop" });
