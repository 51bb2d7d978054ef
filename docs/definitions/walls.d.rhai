module "lib/walls";

/// The group `wall`: after each move, the player blocks an empty square of this region.
///
/// ```rhai
/// walls::build(game, !own_half());
/// ```
fn build(game, region);

/// As `build`, but there is only ever one wall, which has to move each time.
///
/// ```rhai
/// walls::duck(game, everywhere());
/// ```
fn duck(game, region);

/// As `build`, but the piece that has moved shoots the wall, as far as it could move.
///
/// ```rhai
/// walls::arrow(game, everywhere());
/// ```
fn arrow(game, region);

/// The rule `wall`: the square that a piece leaves is blocked.
///
/// ```rhai
/// walls::trail(game);
/// ```
fn trail(game);

/// The rule `wall`: in place of a move, a player may block an empty square of this region.
///
/// ```rhai
/// walls::or_move(game, walls::rim());
/// ```
fn or_move(game, region);

/// The squares on the edge of the board, or beside a wall.
///
/// ```rhai
/// walls::build(game, walls::rim());
/// ```
fn rim();
