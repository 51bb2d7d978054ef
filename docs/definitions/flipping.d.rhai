module "lib/flipping";

/// The rule `flip`: the enemy pieces in this region, which may speak of the action's `target`, change sides.
///
/// ```rhai
/// flipping::flip(game, when(moving("N"), target().around() & kind("P")));
/// ```
fn flip(game, pieces);

/// The enemy pieces in each unbroken line between the action's target and another piece of the mover's, as in Reversi.
///
/// ```rhai
/// flipping::flip(game, flipping::enclosed() - kind("K"));
/// ```
fn enclosed();

/// The squares on which a piece would enclose something.
///
/// ```rhai
/// game.hands("hand"); game.drop("drop", #{ to: flipping::enclosing() });
/// ```
fn enclosing();
