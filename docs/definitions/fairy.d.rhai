module "lib/fairy";

/// The Betza string of a piece in the catalogue, for use in a larger gait.
///
/// ```rhai
/// game.piece("N", "royal camel", fairy::gait("camel") + "K");
/// ```
fn gait(name);

/// Every piece, as its name, its Betza string, where it comes from, and its other names.
///
/// ```rhai
/// let leapers = fairy::catalogue().filter(|piece| piece[1].len() == 1);
/// ```
fn catalogue();
