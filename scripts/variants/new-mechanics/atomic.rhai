//! Atomic: chess in which every capture explodes.
//!
//! You win by checkmate or by blowing up the king. It is `chess+atomic`, but that a game in which
//! neither side has the material to win is drawn, and so is one in which locked pawns leave nothing to capture.
//!
//! @by Unknown; the rules are those of Lichess
import "lib/draws" as draws;

game.extend("chess+atomic");

let too_few = count(own("RBN")) <= 1 | none(own("RB")) & count(own("N")) == 2;
let against_bare_king = count(enemy()) == 1 & too_few;
let bishops_never_meet = none(kind("RN")) & none(own("B") - light()) & none(enemy("B") & light());
let toothless = none(kind("QP")) & (against_bare_king | bishops_never_meet);

let harmless_on = |colour| none(own("B") - colour) & none(enemy("P") & colour);
let harmless = none(own("B")) | harmless_on.call(light()) | harmless_on.call(!light());
let locked = none(kind("QRN") | enemy("B")) & any(kind("P")) & harmless & draws::pawns_are_locked();
draws::insufficient_material(game, toothless | locked);
