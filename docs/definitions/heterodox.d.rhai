module static;

/// The rules that are being declared.
let game: Game;

/// Starts from the rules of another game: a built-in name or a `.rhai` file in this script's folder, with any modifiers. `presets` gives its options new defaults. It comes before any other change to the rules.
///
/// ```rhai
/// game.extend("chess+atomic", #{ pawns_immune: false });
/// ```
fn extend(game: Game, parent: String) -> ();

/// Starts from the rules of another game: a built-in name or a `.rhai` file in this script's folder, with any modifiers. `presets` gives its options new defaults. It comes before any other change to the rules.
///
/// ```rhai
/// game.extend("chess+atomic", #{ pawns_immune: false });
/// ```
fn extend(game: Game, parent: String, presets: Map) -> ();

/// Whether the running script is the parent of another, for a rule that children should not inherit.
///
/// ```rhai
/// if !game.is_extended() { game.draw("bare kings", count(occupied()) == 2); }
/// ```
fn is_extended(game: Game) -> bool;

/// Runs `work` after the base and every modifier have run, when the board and the pieces are known.
///
/// ```rhai
/// game.finally(|| print(`modified: ${game.is_modified()}`));
/// ```
fn finally(game: Game, work: FnPtr) -> ();

/// Declares an option and gives its value, which `--set NAME=VALUE` chooses. It has the type of its default, `usual`. Of `choices`, the first is the default.
///
/// ```rhai
/// let checks = game.option("checks", 3, 1..=9, "How many checks win");
/// let hill = game.option("hill", ["centre", "corners"], "Where a king wins");
/// ```
fn option(game: Game, name: String, usual: ?, help: String) -> ?;

/// Declares an option and gives its value, which `--set NAME=VALUE` chooses. It has the type of its default, `usual`. Of `choices`, the first is the default.
///
/// ```rhai
/// let checks = game.option("checks", 3, 1..=9, "How many checks win");
/// let hill = game.option("hill", ["centre", "corners"], "Where a king wins");
/// ```
fn option(game: Game, name: String, choices: Array, help: String) -> ?;

/// Declares an option and gives its value, which `--set NAME=VALUE` chooses. It has the type of its default, `usual`. Of `choices`, the first is the default.
///
/// ```rhai
/// let checks = game.option("checks", 3, 1..=9, "How many checks win");
/// let hill = game.option("hill", ["centre", "corners"], "Where a king wins");
/// ```
fn option(game: Game, name: String, usual: int, range: ?, help: String) -> int;

/// Refuses to load, for this reason, unless the base has a rule of this name.
///
/// ```rhai
/// game.needs("checkmate", "there must be a king to mate");
/// ```
fn needs(game: Game, rule: String, reason: String) -> ();

/// Stops loading because this combination of scripts or options makes no sense.
///
/// ```rhai
/// if game.has_modifier("kungfu") { game.refuse("there are no turns to count"); }
/// ```
fn refuse(game: Game, reason: String) -> ();

/// Whether the game has this modifier, be it one that has run or one that is still to run.
///
/// ```rhai
/// let boards = if game.has_modifier("alice") { 2 } else { 1 };
/// ```
fn has_modifier(game: Game, name: String) -> bool;

/// Whether any modifier has been put on top of the game. Those that `extend` names do not count.
///
/// ```rhai
/// let plain = !game.is_modified();
/// ```
fn is_modified(game: Game) -> bool;

/// Changes the board; what is not named stays as it was. A picture is a list of lines with a `.` for each cell.
///
/// | Setting | Meaning |
/// |---|---|
/// | `cells` | `squares`, `hexagons` (in upright files), `hexagons in ranks` or `cubes` |
/// | `side` | makes a regular hexagon with so many cells along each side |
/// | `skip` | letters that no file has, such as "j" |
/// | `layers` | the number of boards, or of levels of cubes |
/// | `wrap_files`, `wrap_ranks` | joins opposite edges |
/// | `grows` | allows `pos.resize` |
/// | `flat_ids` | leaves the layer out of action ids |
///
/// ```rhai
/// game.board(8, 8, #{ wrap_files: true });
/// ```
fn board(game: Game, files: int, ranks: int) -> ();

/// Changes the board; what is not named stays as it was. A picture is a list of lines with a `.` for each cell.
///
/// | Setting | Meaning |
/// |---|---|
/// | `cells` | `squares`, `hexagons` (in upright files), `hexagons in ranks` or `cubes` |
/// | `side` | makes a regular hexagon with so many cells along each side |
/// | `skip` | letters that no file has, such as "j" |
/// | `layers` | the number of boards, or of levels of cubes |
/// | `wrap_files`, `wrap_ranks` | joins opposite edges |
/// | `grows` | allows `pos.resize` |
/// | `flat_ids` | leaves the layer out of action ids |
///
/// ```rhai
/// game.board(8, 8, #{ wrap_files: true });
/// ```
fn board(game: Game, files: int, ranks: int, settings: Map) -> ();

/// Changes the board; what is not named stays as it was. A picture is a list of lines with a `.` for each cell.
///
/// | Setting | Meaning |
/// |---|---|
/// | `cells` | `squares`, `hexagons` (in upright files), `hexagons in ranks` or `cubes` |
/// | `side` | makes a regular hexagon with so many cells along each side |
/// | `skip` | letters that no file has, such as "j" |
/// | `layers` | the number of boards, or of levels of cubes |
/// | `wrap_files`, `wrap_ranks` | joins opposite edges |
/// | `grows` | allows `pos.resize` |
/// | `flat_ids` | leaves the layer out of action ids |
///
/// ```rhai
/// game.board(8, 8, #{ wrap_files: true });
/// ```
fn board(game: Game, picture: Array) -> ();

/// Changes the board; what is not named stays as it was. A picture is a list of lines with a `.` for each cell.
///
/// | Setting | Meaning |
/// |---|---|
/// | `cells` | `squares`, `hexagons` (in upright files), `hexagons in ranks` or `cubes` |
/// | `side` | makes a regular hexagon with so many cells along each side |
/// | `skip` | letters that no file has, such as "j" |
/// | `layers` | the number of boards, or of levels of cubes |
/// | `wrap_files`, `wrap_ranks` | joins opposite edges |
/// | `grows` | allows `pos.resize` |
/// | `flat_ids` | leaves the layer out of action ids |
///
/// ```rhai
/// game.board(8, 8, #{ wrap_files: true });
/// ```
fn board(game: Game, picture: Array, settings: Map) -> ();

/// Changes the board; what is not named stays as it was. A picture is a list of lines with a `.` for each cell.
///
/// | Setting | Meaning |
/// |---|---|
/// | `cells` | `squares`, `hexagons` (in upright files), `hexagons in ranks` or `cubes` |
/// | `side` | makes a regular hexagon with so many cells along each side |
/// | `skip` | letters that no file has, such as "j" |
/// | `layers` | the number of boards, or of levels of cubes |
/// | `wrap_files`, `wrap_ranks` | joins opposite edges |
/// | `grows` | allows `pos.resize` |
/// | `flat_ids` | leaves the layer out of action ids |
///
/// ```rhai
/// game.board(8, 8, #{ wrap_files: true });
/// ```
fn board(game: Game, settings: Map) -> ();

/// The board's setting `cells`, as declared so far.
///
/// ```rhai
/// let is_flat = game.cells != "cubes";
/// ```
fn get cells(game: Game) -> String;

/// The number of files as declared so far.
///
/// ```rhai
/// let width = game.files;
/// ```
fn get files(game: Game) -> int;

/// The number of ranks as declared so far.
///
/// ```rhai
/// let height = game.ranks;
/// ```
fn get ranks(game: Game) -> int;

/// The number of layers as declared so far.
///
/// ```rhai
/// let boards = game.layers;
/// ```
fn get layers(game: Game) -> int;

/// Declares a kind of piece, or replaces the one with this letter: `A` to `Z`, with a `+` before it or a `'` after it if you need more. Without a gait, the name is looked up in the catalogue that `heterodox pieces` lists. Its moves are a rule of its name, and take the settings of `game.action`, but for `piece`, `gait` and `mover`. Further settings: `glyph`, a piece's name or a few characters to draw it with; `value`, a hint for the engine, with 100 for a pawn; `unlettered`, which leaves its letter out of SAN; and `other_letters`, which FEN and SAN read for it too. A kind that replaces another keeps those last two.
///
/// ```rhai
/// game.piece("Q", "griffon");
/// game.piece("N", "sprinter", "NN", #{ value: 500 });
/// ```
fn piece(game: Game, letter: String, name: String) -> Kind;

/// Declares a kind of piece, or replaces the one with this letter: `A` to `Z`, with a `+` before it or a `'` after it if you need more. Without a gait, the name is looked up in the catalogue that `heterodox pieces` lists. Its moves are a rule of its name, and take the settings of `game.action`, but for `piece`, `gait` and `mover`. Further settings: `glyph`, a piece's name or a few characters to draw it with; `value`, a hint for the engine, with 100 for a pawn; `unlettered`, which leaves its letter out of SAN; and `other_letters`, which FEN and SAN read for it too. A kind that replaces another keeps those last two.
///
/// ```rhai
/// game.piece("Q", "griffon");
/// game.piece("N", "sprinter", "NN", #{ value: 500 });
/// ```
fn piece(game: Game, letter: String, name: String, settings: Map) -> Kind;

/// Declares a kind of piece, or replaces the one with this letter: `A` to `Z`, with a `+` before it or a `'` after it if you need more. Without a gait, the name is looked up in the catalogue that `heterodox pieces` lists. Its moves are a rule of its name, and take the settings of `game.action`, but for `piece`, `gait` and `mover`. Further settings: `glyph`, a piece's name or a few characters to draw it with; `value`, a hint for the engine, with 100 for a pawn; `unlettered`, which leaves its letter out of SAN; and `other_letters`, which FEN and SAN read for it too. A kind that replaces another keeps those last two.
///
/// ```rhai
/// game.piece("Q", "griffon");
/// game.piece("N", "sprinter", "NN", #{ value: 500 });
/// ```
fn piece(game: Game, letter: String, name: String, gait: Gait) -> Kind;

/// Declares a kind of piece, or replaces the one with this letter: `A` to `Z`, with a `+` before it or a `'` after it if you need more. Without a gait, the name is looked up in the catalogue that `heterodox pieces` lists. Its moves are a rule of its name, and take the settings of `game.action`, but for `piece`, `gait` and `mover`. Further settings: `glyph`, a piece's name or a few characters to draw it with; `value`, a hint for the engine, with 100 for a pawn; `unlettered`, which leaves its letter out of SAN; and `other_letters`, which FEN and SAN read for it too. A kind that replaces another keeps those last two.
///
/// ```rhai
/// game.piece("Q", "griffon");
/// game.piece("N", "sprinter", "NN", #{ value: 500 });
/// ```
fn piece(game: Game, letter: String, name: String, gait: Gait, settings: Map) -> Kind;

/// Draws a kind with a picture of your own: an `.svg` or `.png` file in the script's folder, or a `data:` URL in base 64, of up to 128 KiB. Without a side, it stands on a disc of its owner's colour.
///
/// ```rhai
/// game.picture("Q", "data:image/svg+xml;base64,PHN2ZyB4bWxucz0iaHR0cDovL3d3dy53My5vcmcvMjAwMC9zdmciLz4=");
/// ```
fn picture(game: Game, letter: String, image: String) -> ();

/// Draws a kind with a picture of your own: an `.svg` or `.png` file in the script's folder, or a `data:` URL in base 64, of up to 128 KiB. Without a side, it stands on a disc of its owner's colour.
///
/// ```rhai
/// game.picture("Q", "data:image/svg+xml;base64,PHN2ZyB4bWxucz0iaHR0cDovL3d3dy53My5vcmcvMjAwMC9zdmciLz4=");
/// ```
fn picture(game: Game, letter: String, image: String, side: String) -> ();

/// Takes a kind out of the game, and out of the rules that name it.
///
/// ```rhai
/// game.remove_piece("Q");
/// game.armies(["RNB.KBNR", "PPPPPPPP"]);
/// ```
fn remove_piece(game: Game, letter: String) -> ();

/// The letters of the kinds declared so far.
///
/// ```rhai
/// let kinds = game.pieces.len();
/// ```
fn get pieces(game: Game) -> Array;

/// The letters of the kinds that can be in check.
///
/// ```rhai
/// let kings = own(game.royals);
/// ```
fn get royals(game: Game) -> Array;

/// A kind's name.
///
/// ```rhai
/// let name = game.name_of("N");
/// ```
fn name_of(game: Game, letter: String) -> String;

/// The gait with which a kind was declared, without a first move or a capture en passant.
///
/// ```rhai
/// game.piece("Q", "amazon", game.gait_of("Q") + "N");
/// ```
fn gait_of(game: Game, letter: String) -> Gait;

/// The gait without its captures.
///
/// ```rhai
/// game.piece("N", "pacifist", moves_only("N"));
/// ```
fn moves_only(gait: Gait) -> Gait;

/// The gait's captures alone.
///
/// ```rhai
/// game.piece("N", "hunter", captures_only("Q") + "mN");
/// ```
fn captures_only(gait: Gait) -> Gait;

/// One leap, in just this direction. Black's is reversed, but for its layers.
///
/// ```rhai
/// game.board(#{ layers: 2 });
/// game.piece("R", "lift", leap(0, 0, 1) + leap(0, 0, -1) + "R");
/// ```
fn leap(files: int, ranks: int) -> Gait;

/// One leap, in just this direction. Black's is reversed, but for its layers.
///
/// ```rhai
/// game.board(#{ layers: 2 });
/// game.piece("R", "lift", leap(0, 0, 1) + leap(0, 0, -1) + "R");
/// ```
fn leap(files: int, ranks: int, layers: int) -> Gait;

/// The moves of both.
///
/// ```rhai
/// game.piece("B", "archbishop", game.gait_of("B") + game.gait_of("N"));
/// ```
op +(Gait, Gait) -> Gait;

/// Whether it has any capture.
///
/// ```rhai
/// let armed = game.gait_of("N").captures;
/// ```
fn get captures(gait: Gait) -> bool;

/// Gives "white" or "black" the `name` that players know it by. Scripts, tests and JSON still say white and black.
///
/// ```rhai
/// game.side("white", #{ name: "red" });
/// ```
fn side(game: Game, side: String, settings: Map) -> ();

/// Makes a game of three or four sides, which play in this order. Each starts with White's army, turned to its own edge.
///
/// | Setting | Meaning |
/// |---|---|
/// | `teams` | lists of the sides that win or lose together |
/// | `facings` | which way each side's pieces go, in degrees clockwise from straight up; by default they are evenly spaced |
/// | `colours` | a colour's name or a code such as "#d94a3d" for each side; by default its name |
///
/// ```rhai
/// game.sides(["white", "red", "black"], #{ facings: [0, 90, 180], teams: [["red", "black"]] });
/// game.remove("castling");
/// game.remove("en passant");
/// game.armies(["..RKQR..", "...PP..."]);
/// ```
fn sides(game: Game, names: Array) -> ();

/// Makes a game of three or four sides, which play in this order. Each starts with White's army, turned to its own edge.
///
/// | Setting | Meaning |
/// |---|---|
/// | `teams` | lists of the sides that win or lose together |
/// | `facings` | which way each side's pieces go, in degrees clockwise from straight up; by default they are evenly spaced |
/// | `colours` | a colour's name or a code such as "#d94a3d" for each side; by default its name |
///
/// ```rhai
/// game.sides(["white", "red", "black"], #{ facings: [0, 90, 180], teams: [["red", "black"]] });
/// game.remove("castling");
/// game.remove("en passant");
/// game.armies(["..RKQR..", "...PP..."]);
/// ```
fn sides(game: Game, names: Array, settings: Map) -> ();

/// The sides as scripts name them, in the order of play.
///
/// ```rhai
/// let has_two_sides = game.players.len() == 2;
/// ```
fn get players(game: Game) -> Array;

/// Sets both sides' starting pieces, rank by rank from each one's own edge and from the a-file. A `.` is an empty square, and "" an empty rank. A rank has only the cells that the board has. Among cubes, a `|` leads on to the next level.
///
/// ```rhai
/// game.armies(["RNBQKBNR", "", "PPP..PPP"]);
/// ```
fn armies(game: Game, ranks: Array) -> ();

/// As `game.armies`, for one side.
///
/// ```rhai
/// game.army("white", ["RNB.KBNR", "PPPPPPPP"]);
/// ```
fn army(game: Game, side: String, ranks: Array) -> ();

/// Has a piece start on each of these squares, in place of any that is there. Without a side, both get one, on the square and on its mirror image in the other half.
///
/// ```rhai
/// game.put("Q", "g1");
/// game.put("N", "d4 e4", "black");
/// ```
fn put(game: Game, letter: String, squares: String) -> ();

/// Has a piece start on each of these squares, in place of any that is there. Without a side, both get one, on the square and on its mirror image in the other half.
///
/// ```rhai
/// game.put("Q", "g1");
/// game.put("N", "d4 e4", "black");
/// ```
fn put(game: Game, letter: String, squares: String, side: String) -> ();

/// The letters of a side's starting pieces, as declared so far.
///
/// ```rhai
/// let has_king = "K" in game.army_of("white");
/// ```
fn army_of(game: Game, side: String) -> Array;

/// Offers an action. Its parts are worked out in this order, and each region can use the squares before it.
///
/// | Setting | Meaning |
/// |---|---|
/// | `piece` | the letters of the kinds that can take it; all if only `gait` or `from` is given, and with none of the three no piece acts |
/// | `mover` | whose piece: `own` (default), `enemy` or `neutral`; or `clock` for the passing of time, which no other rule touches |
/// | `phase` | the phase in which it is offered; default `move` |
/// | `from` | the region that the piece must stand in |
/// | `gait` | how it reaches its target |
/// | `to` | the region that the target must be in; with no gait, each empty or enemy square of it is a target |
/// | `onto` | as `to`, but whatever stands there, and it is no capture |
/// | `chain` | after a capture, the piece `"may"` or `"must"` go on capturing by its gait, all in one action such as `c3e5g7` |
/// | `partner` | a region; there is an action for each of its squares |
/// | `takes` | a region; it captures every piece there, and is offered only if there is one |
/// | `also_takes` | as `takes`, but it is offered even if there is none |
/// | `choices` | a list of words or a closure that gives one; there is an action for each |
/// | `amount` | `true` if the player adds a number, as in `wait:20` |
/// | `when` | a condition |
/// | `effect` | what happens, in place of capturing and moving |
/// | `tag` | added to its id, as in `c1d2:push`; `{partner}` stands for that square. With no target, the default is its name |
/// | `san` | its own spelling in SAN; one that begins with a colon, such as `:bury`, is added to the usual one |
/// | `attacks` | whether it gives check; by default it does if it could capture |
///
/// ```rhai
/// game.action("swap", #{
///     piece: "K", gait: "K", onto: own("P"), tag: "swap",
///     effect: move([origin(), target()], [target(), origin()]),
/// });
/// ```
fn action(game: Game, name: String, settings: Map) -> ();

/// As `game.action`, for this kind.
///
/// ```rhai
/// let archer = game.piece("B", "archer", "mB");
/// archer.action("shoot", #{ gait: "cB2", effect: remove(target()) });
/// ```
fn action(kind: Kind, name: String, settings: Map) -> ();

/// Lets a player put a piece from the hand on an empty square. It takes the settings of `game.action`, but for `gait` and `mover`.
///
/// ```rhai
/// game.hands("reserve");
/// game.on("ready", "reserve", |pos| pos.add_to_hand("N"));
/// game.drop("reinforce", #{ piece: "N", to: own_half() });
/// ```
fn drop(game: Game, name: String) -> ();

/// Lets a player put a piece from the hand on an empty square. It takes the settings of `game.action`, but for `gait` and `mover`.
///
/// ```rhai
/// game.hands("reserve");
/// game.on("ready", "reserve", |pos| pos.add_to_hand("N"));
/// game.drop("reinforce", #{ piece: "N", to: own_half() });
/// ```
fn drop(game: Game, name: String, settings: Map) -> ();

/// Has a `piece` change `into` one of these letters as it moves. It `may` do so where that condition holds, and `must` where that one does. It applies to a side's own moves, and to other actions if a condition asks for them with `dropping` or `using`.
///
/// ```rhai
/// game.transform("knighthood", #{ piece: "N", into: "BR", may: to(rank(-1)) });
/// ```
fn transform(game: Game, name: String, settings: Map) -> ();

/// Offers each action of this sort a second time, with the tag. Other rules tell the two apart by `varied`.
///
/// ```rhai
/// game.variation("kamikaze", capturing() & moving("N"));
/// game.on("aftermath", "blast", varied("kamikaze"), remove(target() | target().around() & enemy("P")));
/// ```
fn variation(game: Game, tag: String, when: Condition) -> ();

/// Makes every action of this sort illegal. It does not change what is attacked.
///
/// ```rhai
/// game.forbid("no retreat", moving("Q") & to(rank(1)));
/// ```
fn forbid(game: Game, name: String, when: Condition) -> ();

/// While an action of this sort is legal, no other is.
///
/// ```rhai
/// game.compel("forced capture", capturing());
/// ```
fn compel(game: Game, name: String, when: Condition) -> ();

/// Changes what happens when an action of this sort has no `effect` of its own.
///
/// ```rhai
/// game.instead("rifle", capturing(), remove(victim()));
/// ```
fn instead(game: Game, name: String, when: Condition, effect: Edit) -> ();

/// Makes an edit at a stage or an event. A closure costs time only where `when` holds.
///
/// ```rhai
/// game.on("aftermath", "sting", capturing("Q"), remove(target() - kind("K")));
/// ```
fn on(game: Game, stage: String, name: String, effect: Edit) -> ();

/// Makes an edit at a stage or an event. A closure costs time only where `when` holds.
///
/// ```rhai
/// game.on("aftermath", "sting", capturing("Q"), remove(target() - kind("K")));
/// ```
fn on(game: Game, stage: String, name: String, when: Condition, effect: Edit) -> ();

/// Declares an event for `game.on` and `pos.announce`. A modifier may wait for one that its base lacks.
///
/// ```rhai
/// game.event("alarm");
/// game.on("after", "raise the alarm", capturing("Q"), |pos| pos.announce("alarm"));
/// game.on("alarm", "flight", remove(enemy("P") & own_half()));
/// ```
fn event(game: Game, name: String) -> ();

/// A side of which this is true wins.
///
/// ```rhai
/// game.win("king in the centre", reaches("K", "d4 d5 e4 e5"));
/// ```
fn win(game: Game, name: String, when: Condition) -> ();

/// A side of which this is true wins.
///
/// ```rhai
/// game.win("king in the centre", reaches("K", "d4 d5 e4 e5"));
/// ```
fn win(game: Game, name: String, when: Condition, settings: Map) -> ();

/// A side of which this is true loses.
///
/// ```rhai
/// game.lose("no pawns", none(own("P")));
/// ```
fn lose(game: Game, name: String, when: Condition) -> ();

/// A side of which this is true loses.
///
/// ```rhai
/// game.lose("no pawns", none(own("P")));
/// ```
fn lose(game: Game, name: String, when: Condition, settings: Map) -> ();

/// The game is drawn if this is true of either side.
///
/// ```rhai
/// game.draw("repetition", repetitions() >= 2, #{ counted: true });
/// ```
fn draw(game: Game, name: String, when: Condition) -> ();

/// The game is drawn if this is true of either side.
///
/// ```rhai
/// game.draw("repetition", repetitions() >= 2, #{ counted: true });
/// ```
fn draw(game: Game, name: String, when: Condition, settings: Map) -> ();

/// A game that would be drawn is won by the side with the highest score. If two share that, the next tie-break is tried.
///
/// ```rhai
/// game.tie_break("more pieces", count(own()));
/// ```
fn tie_break(game: Game, name: String, score: Number) -> ();

/// A side is in check while one of these pieces of its own is attacked.
///
/// ```rhai
/// game.royal("royal queen", kind("Q"));
/// ```
fn royal(game: Game, name: String, pieces: Region) -> ();

/// A royal piece on these squares is not in check.
///
/// ```rhai
/// game.shelter("sanctuary", "a1 h1 a8 h8");
/// ```
fn shelter(game: Game, name: String, squares: Region) -> ();

/// Tells the engine how much better a side stands for something, with 100 for a pawn. It changes no rule.
///
/// ```rhai
/// game.hint("centre", count(own() & "d4 d5 e4 e5") * 20);
/// ```
fn hint(game: Game, name: String, worth: Number) -> ();

/// Declares a phase. Its `timing` is `before` or `after` the move, or `interlude`: outside any turn, begun by `pos.begin`, lasting while it has actions, and followed by the opponent's turn. No game ends in an interlude, and only rules that use `during` apply to its actions. It is decided `by` the `player`, by `chance`, or by `both` players in real time. An `optional` phase is passed over when it has no action. With `endings: false`, they wait until it is over. `prompt` tells the player what is due.
///
/// ```rhai
/// game.phase("roll", #{ timing: "before", by: "chance" });
/// game.variable("die", #{ label: "die" });
/// game.action("roll", #{ phase: "roll", choices: [1, 2, 3], effect: |pos, roll| pos.set("die", parse_int(roll.choice)) });
/// ```
fn phase(game: Game, name: String, settings: Map) -> ();

/// Adds to the number of actions in a side's `move` phase, as judged when it begins.
///
/// ```rhai
/// game.extra_actions("double move", when(side_is("black"), 1));
/// ```
fn extra_actions(game: Game, name: String, count: Number) -> ();

/// Ends a phase with actions left, if this holds after one of them.
///
/// ```rhai
/// game.extra_actions("double move", 1);
/// game.cut_short("check ends the turn", opponent(in_check()));
/// ```
fn cut_short(game: Game, name: String, when: Condition) -> ();

/// Whether the game has this rule so far.
///
/// ```rhai
/// let castles = game.has("castling");
/// ```
fn has(game: Game, rule: String) -> bool;

/// Removes a rule. What one modifier removes, no other brings back.
///
/// ```rhai
/// game.remove("castling");
/// ```
fn remove(game: Game, rule: String) -> ();

/// Says what a rule or a group does, for `rules`, `why` and the browser. Without this, a rule is described from its parts, which cannot tell what a closure does. `{when}` in the words stands for the condition of a trigger, and an empty text leaves a rule that only keeps count off the sheet.
///
/// ```rhai
/// game.forbid("short sight", moving("Q") & |pos, from, to| abs(to.rank - from.rank) > 3);
/// game.describe("short sight", "a queen may not go more than three ranks");
/// ```
fn describe(game: Game, rule: String, words: String) -> ();

/// Suspends another rule where the condition holds.
///
/// ```rhai
/// game.except("only White castles", "castling", side_is("black"));
/// ```
fn except(game: Game, name: String, rule: String, when: Condition) -> ();

/// A side sees these squares, and those of its other rules of sight, but no others. Without a name the rule is called `sight`.
///
/// ```rhai
/// game.sight(own() | reachable());
/// ```
fn sight(game: Game, squares: Region) -> ();

/// A side sees these squares, and those of its other rules of sight, but no others. Without a name the rule is called `sight`.
///
/// ```rhai
/// game.sight(own() | reachable());
/// ```
fn sight(game: Game, name: String, squares: Region) -> ();

/// A side takes these pieces for another kind, and sees neither their marks nor their loads.
///
/// ```rhai
/// game.disguise("masks", enemy("QR"), "P");
/// ```
fn disguise(game: Game, name: String, pieces: Region, letter: String) -> ();

/// A side does not see these pieces: their squares look empty.
///
/// ```rhai
/// game.hide("ghosts", enemy("N"));
/// ```
fn hide(game: Game, name: String, pieces: Region) -> ();

/// The squares that the side's legal actions would start on, end on or capture on, were it its turn.
///
/// ```rhai
/// own() | reachable()
/// ```
fn reachable() -> Region;

/// Gives some state a place of its own in FEN: `rights` (the third field), `target` (the fourth) or `extra`. `write` gives its text, or "". `read` gets `pos` and a text, and tells whether it understood it; if it had to leave a part out, it gives a warning's text. Both act for White. Without this, state goes into FEN's versioned field.
///
/// ```rhai
/// game.variable("mood");
/// game.fen_field("mood", "extra", |pos| `m${pos.value("mood")}`, |pos, text| {
///     if text.starts_with("m") { pos.set("mood", parse_int(text[1..])); }
///     text.starts_with("m")
/// });
/// ```
fn fen_field(game: Game, name: String, slot: String, write: FnPtr, read: FnPtr) -> ();

/// Reads another program's notation. The closures `position` and `action` get `pos` and a text, and give it as FEN, or as SAN or an id, or give `()` if it is not in this notation. `position` sees every FEN first, on an empty board, and is asked about "startpos" when another program's record gives no start. `action` sees what is not legal as it stands. If its texts can look like other actions, set `ambiguous`: it is then used only for a whole record or list, which names it in a `Format` tag or cannot be played without it.
///
/// ```rhai
/// game.notation("German", #{ action: |pos, text| if text.starts_with("S") { "N" + text[1..] } });
/// ```
fn notation(game: Game, name: String, settings: Map) -> ();

/// Warns about a FEN in which the condition `when` holds for a side, or in which it has `pieces` in a region. `says` ends the sentence that names the side or the piece. A royal piece that draws such a warning cannot be captured at once. There is no warning for a side of which the rule is true at the start.
///
/// ```rhai
/// game.impossible("dark bishops", #{ pieces: own("B") - light(), when: none(own("P")), says: "is on a dark square" });
/// ```
fn impossible(game: Game, name: String, settings: Map) -> ();

/// Declares a whole number. Settings: `start` (default 0), `per_side`, `label`, `role`, and `fen: "clock"` for the one that is FEN's first counter.
///
/// ```rhai
/// game.variable("captures", #{ per_side: true, label: "captures" });
/// ```
fn variable(game: Game, name: String) -> ();

/// Declares a whole number. Settings: `start` (default 0), `per_side`, `label`, `role`, and `fen: "clock"` for the one that is FEN's first counter.
///
/// ```rhai
/// game.variable("captures", #{ per_side: true, label: "captures" });
/// ```
fn variable(game: Game, name: String, settings: Map) -> ();

/// Declares a mark that travels with a piece: a number from 0 to `max` (default 1). Settings: `max`, `symbol`, `label`, `role`, and `fen: "~"` for the one that FEN writes after the letter.
///
/// ```rhai
/// game.piece_mark("veteran", #{ symbol: "*", label: "has captured" });
/// ```
fn piece_mark(game: Game, name: String) -> ();

/// Declares a mark that travels with a piece: a number from 0 to `max` (default 1). Settings: `max`, `symbol`, `label`, `role`, and `fen: "~"` for the one that FEN writes after the letter.
///
/// ```rhai
/// game.piece_mark("veteran", #{ symbol: "*", label: "has captured" });
/// ```
fn piece_mark(game: Game, name: String, settings: Map) -> ();

/// Declares a mark that stays on a square. Settings: `per_side`, `symbol`, `label` and `role`.
///
/// ```rhai
/// game.square_mark("mine", #{ per_side: true, symbol: "x", label: "mine" });
/// ```
fn square_mark(game: Game, name: String) -> ();

/// Declares a mark that stays on a square. Settings: `per_side`, `symbol`, `label` and `role`.
///
/// ```rhai
/// game.square_mark("mine", #{ per_side: true, symbol: "x", label: "mine" });
/// ```
fn square_mark(game: Game, name: String, settings: Map) -> ();

/// Declares a tie from one square to another, which breaks when a piece leaves, reaches or changes on either. A `fleeting` one lasts for the next action, and only if a move to its start could capture on its end.
///
/// ```rhai
/// game.link("bodyguard");
/// game.on("ready", "bodyguard", link("bodyguard", own("K"), own("Q")));
/// ```
fn link(game: Game, name: String) -> ();

/// Declares a tie from one square to another, which breaks when a piece leaves, reaches or changes on either. A `fleeting` one lasts for the next action, and only if a move to its start could capture on its end.
///
/// ```rhai
/// game.link("bodyguard");
/// game.on("ready", "bodyguard", link("bodyguard", own("K"), own("Q")));
/// ```
fn link(game: Game, name: String, settings: Map) -> ();

/// Says what the game calls a hole. If a piece's picture has that name, each hole is drawn as that picture.
///
/// ```rhai
/// game.name_holes("duck");
/// ```
fn name_holes(game: Game, name: String) -> ();

/// Gives each side a hand of pieces off the board, and says what the game calls it.
///
/// ```rhai
/// game.hands("reserve");
/// ```
fn hands(game: Game, label: String) -> ();

/// The squares in both. The second is only asked about squares in the first.
///
/// ```rhai
/// own() & light()
/// ```
op &(Region, Region) -> Region;

/// The squares in either.
///
/// ```rhai
/// rank(1) | rank(-1)
/// ```
op |(Region, Region) -> Region;

/// The squares in the first and not in the second.
///
/// ```rhai
/// own() - kind("P")
/// ```
op -(Region, Region) -> Region;

/// All other squares.
///
/// ```rhai
/// !own_half()
/// ```
op !(Region) -> Region;

/// Squares by name, for use with the operators.
///
/// ```rhai
/// !squares("d4 d5 e4 e5")
/// ```
fn squares(names: String) -> Region;

/// Every square.
///
/// ```rhai
/// everywhere()
/// ```
fn everywhere() -> Region;

/// The side's own pieces, or those of some kinds.
///
/// ```rhai
/// own("RN")
/// ```
fn own() -> Region;

/// The side's own pieces, or those of some kinds.
///
/// ```rhai
/// own("RN")
/// ```
fn own(letters: String) -> Region;

/// The opponent's pieces.
///
/// ```rhai
/// enemy("P")
/// ```
fn enemy() -> Region;

/// The opponent's pieces.
///
/// ```rhai
/// enemy("P")
/// ```
fn enemy(letters: String) -> Region;

/// The pieces of neither side.
///
/// ```rhai
/// neutral()
/// ```
fn neutral() -> Region;

/// The pieces of neither side.
///
/// ```rhai
/// neutral()
/// ```
fn neutral(letters: String) -> Region;

/// The pieces of these kinds, whoever owns them.
///
/// ```rhai
/// kind("KQ")
/// ```
fn kind(letters: String) -> Region;

/// The squares with a piece on top.
///
/// ```rhai
/// occupied()
/// ```
fn occupied() -> Region;

/// The squares with no piece, nothing buried and no hole.
///
/// ```rhai
/// empty()
/// ```
fn empty() -> Region;

/// The holes in the board.
///
/// ```rhai
/// holes()
/// ```
fn holes() -> Region;

/// The squares where a piece is buried. No gait passes or ends there.
///
/// ```rhai
/// covered()
/// ```
fn covered() -> Region;

/// The squares where no piece is buried.
///
/// ```rhai
/// enemy() & uncovered()
/// ```
fn uncovered() -> Region;

/// The squares whose highest buried piece fits the description.
///
/// ```rhai
/// beneath(enemy("K"))
/// ```
fn beneath(pieces: Region) -> Region;

/// The pieces that carry at least so many.
///
/// ```rhai
/// carrying(1)
/// ```
fn carrying(least: int) -> Region;

/// The squares or pieces with a mark, or where a link starts.
///
/// ```rhai
/// marked("castling")
/// ```
fn marked(name: String) -> Region;

/// Where the links from these squares end.
///
/// ```rhai
/// linked("castling", own("K"))
/// ```
fn linked(name: String, starts: Region) -> Region;

/// The pieces that may have started the game where they stand, as `pos.is_home` tells.
///
/// ```rhai
/// own("P") & home()
/// ```
fn home() -> Region;

/// The side's pieces that can be in check.
///
/// ```rhai
/// royal()
/// ```
fn royal() -> Region;

/// The squares on which the opponent could capture. A piece that is about to move shields none.
///
/// ```rhai
/// empty() & attacked()
/// ```
fn attacked() -> Region;

/// The squares on which a royal piece would be in check: none in a game without check.
///
/// ```rhai
/// threatened()
/// ```
fn threatened() -> Region;

/// A rank, from 1 at the side's own edge or from -1 at the far one.
///
/// ```rhai
/// rank(-1)
/// ```
fn rank(number: int) -> Region;

/// These ranks and those between.
///
/// ```rhai
/// ranks(-3, -1)
/// ```
fn ranks(first: int, last: int) -> Region;

/// A file by its letter, or from 1 at the a-file or -1 at the last, for both sides.
///
/// ```rhai
/// file("e")
/// ```
fn file(name: ?) -> Region;

/// These files and those between.
///
/// ```rhai
/// files("d", "f")
/// ```
fn files(first: ?, last: ?) -> Region;

/// One layer of the board. Among cubes, the levels count from the side's own.
///
/// ```rhai
/// layer(1)
/// ```
fn layer(number: int) -> Region;

/// The side's own half, without a middle rank.
///
/// ```rhai
/// own_half()
/// ```
fn own_half() -> Region;

/// The light squares.
///
/// ```rhai
/// light()
/// ```
fn light() -> Region;

/// The squares along the edges that do not wrap.
///
/// ```rhai
/// edge()
/// ```
fn edge() -> Region;

/// Where the acting piece starts.
///
/// ```rhai
/// game.on("move", "trail", moving("Q"), put("P", origin() - rank(1)));
/// ```
fn origin() -> Region;

/// The action's target.
///
/// ```rhai
/// game.on("aftermath", "sting", capturing("Q"), remove(target()));
/// ```
fn target() -> Region;

/// The square of the action's partner.
///
/// ```rhai
/// game.forbid("shy rooks", using("castling") & any(partner() & attacked()));
/// ```
fn partner() -> Region;

/// The squares of the pieces that the action captures.
///
/// ```rhai
/// game.forbid("safe at home", any(victim() & rank(-1)));
/// ```
fn victim() -> Region;

/// The squares to which the action has brought pieces.
///
/// ```rhai
/// game.on("aftermath", "lava", remove(moved() & "d4 e5"));
/// ```
fn moved() -> Region;

/// The neighbours of each square: eight of a square, six of a hexagon and 26 of a cube.
///
/// ```rhai
/// own("K").around()
/// ```
fn around(region: Region) -> Region;

/// Where a gait leads from each square: to empty squares by its moves, and to any others by its captures.
///
/// ```rhai
/// own("N").reach("N")
/// ```
fn reach(region: Region, gait: Gait) -> Region;

/// As `reach`, and then on from each square of `through` that it comes to, as far as it can get.
///
/// ```rhai
/// own("K").flood("W", own())
/// ```
fn flood(region: Region, gait: Gait, through: Region) -> Region;

/// Each square moved so many files toward the last, and ranks toward the opponent.
///
/// ```rhai
/// own("P").shifted(0, 1)
/// ```
fn shifted(region: Region, files: int, ranks: int) -> Region;

/// As `shifted`, again and again, up to and including the first square that is not empty.
///
/// ```rhai
/// "e2".ray(0, 1)
/// ```
fn ray(region: Region, files: int, ranks: int) -> Region;

/// The squares strictly between two that lie on a line.
///
/// ```rhai
/// between("a1", "h8")
/// ```
fn between(one: Region, other: Region) -> Region;

/// The next square on the line from one through the other.
///
/// ```rhai
/// beyond("e2", "e4")
/// ```
fn beyond(one: Region, other: Region) -> Region;

/// The files of these squares.
///
/// ```rhai
/// same_file(own("K"))
/// ```
fn same_file(squares: Region) -> Region;

/// The ranks of these squares.
///
/// ```rhai
/// same_rank(own("K"))
/// ```
fn same_rank(squares: Region) -> Region;

/// The layers of these squares.
///
/// ```rhai
/// same_layer(own("K"))
/// ```
fn same_layer(squares: Region) -> Region;

/// The same squares on the other layers.
///
/// ```rhai
/// twin(occupied())
/// ```
fn twin(squares: Region) -> Region;

/// Both hold.
///
/// ```rhai
/// to_act() & in_check()
/// ```
op &(Condition, Condition) -> Condition;

/// Either holds.
///
/// ```rhai
/// stuck() | in_check()
/// ```
op |(Condition, Condition) -> Condition;

/// It does not hold.
///
/// ```rhai
/// !in_check()
/// ```
op !(Condition) -> Condition;

/// The same, on behalf of the other side.
///
/// ```rhai
/// opponent(in_check())
/// ```
fn opponent(it: ?) -> ?;

/// The region, number or edit while the condition holds, and otherwise no squares, 0 or no change.
///
/// ```rhai
/// when(total("K") == 1, own("K"))
/// ```
fn when(condition: Condition, it: ?) -> ?;

/// The region has a square.
///
/// ```rhai
/// any(own("Q"))
/// ```
fn any(squares: Region) -> Condition;

/// The region has a square.
///
/// ```rhai
/// any(own("Q"))
/// ```
fn any(position: Position, squares: Region) -> bool;

/// The region has no square.
///
/// ```rhai
/// none(own() - kind("K"))
/// ```
fn none(squares: Region) -> Condition;

/// The region has no square.
///
/// ```rhai
/// none(own() - kind("K"))
/// ```
fn none(position: Position, squares: Region) -> bool;

/// The side has a piece of these kinds in the region.
///
/// ```rhai
/// reaches("K", rank(-1))
/// ```
fn reaches(letters: String, goal: Region) -> Condition;

/// The side is "white", or "black".
///
/// ```rhai
/// side_is("white")
/// ```
fn side_is(side: String) -> Condition;

/// It is the side's turn.
///
/// ```rhai
/// to_act()
/// ```
fn to_act() -> Condition;

/// Play is in this phase.
///
/// ```rhai
/// during("move")
/// ```
fn during(phase: String) -> Condition;

/// One of the side's royal pieces is attacked.
///
/// ```rhai
/// in_check()
/// ```
fn in_check() -> Condition;

/// One of the side's royal pieces is attacked.
///
/// ```rhai
/// in_check()
/// ```
fn in_check(position: Position) -> bool;

/// It is the side's turn, and it has no legal action.
///
/// ```rhai
/// stuck()
/// ```
fn stuck() -> Condition;

/// It is the side's turn, and it has a legal action of this sort.
///
/// ```rhai
/// can(capturing())
/// ```
fn can(sort: Condition) -> Condition;

/// The piece that acts, or is dropped, is of these kinds.
///
/// ```rhai
/// can(moving("N"))
/// ```
fn moving(letters: String) -> Condition;

/// The action captures a piece, or one of these kinds.
///
/// ```rhai
/// can(capturing("Q"))
/// ```
fn capturing() -> Condition;

/// The action captures a piece, or one of these kinds.
///
/// ```rhai
/// can(capturing("Q"))
/// ```
fn capturing(letters: String) -> Condition;

/// The acting piece changes its kind, or into one of these.
///
/// ```rhai
/// can(becoming("Q"))
/// ```
fn becoming() -> Condition;

/// The acting piece changes its kind, or into one of these.
///
/// ```rhai
/// can(becoming("Q"))
/// ```
fn becoming(letters: String) -> Condition;

/// The action brings a piece from the hand.
///
/// ```rhai
/// can(dropping())
/// ```
fn dropping() -> Condition;

/// One piece just goes to its target, capturing what stands there.
///
/// ```rhai
/// can(!ordinary())
/// ```
fn ordinary() -> Condition;

/// The action comes from this rule or group.
///
/// ```rhai
/// can(using("castling"))
/// ```
fn using(rule: String) -> Condition;

/// The action is this variation.
///
/// ```rhai
/// game.variation("retire", moving("Q"));
/// game.on("aftermath", "retirement", varied("retire"), change(target(), "R"));
/// ```
fn varied(tag: String) -> Condition;

/// The action starts in the region.
///
/// ```rhai
/// can(from(rank(1)))
/// ```
fn from(squares: Region) -> Condition;

/// The action's target is in the region.
///
/// ```rhai
/// can(to("e4"))
/// ```
fn to(squares: Region) -> Condition;

/// The action would bring about an earlier position.
///
/// ```rhai
/// can(repeats())
/// ```
fn repeats() -> Condition;

/// Looks ahead: the condition would hold, for the same side, at the next decision or once the action has passed a stage.
///
/// ```rhai
/// can(after(opponent(in_check() & stuck())))
/// ```
fn after(then: Condition) -> Condition;

/// Looks ahead: the condition would hold, for the same side, at the next decision or once the action has passed a stage.
///
/// ```rhai
/// can(after(opponent(in_check() & stuck())))
/// ```
fn after(stage: String, then: Condition) -> Condition;

/// How many squares the region has.
///
/// ```rhai
/// count(own("P"))
/// ```
fn count(squares: Region) -> Number;

/// How many squares the region has.
///
/// ```rhai
/// count(own("P"))
/// ```
fn count(position: Position, squares: Region) -> int;

/// A variable's value: the side's own, if each has one.
///
/// ```rhai
/// variable("quiet")
/// ```
fn variable(name: String) -> Number;

/// How many pieces, or how many of these kinds, the side has in hand.
///
/// ```rhai
/// in_hand("N")
/// ```
fn in_hand() -> Number;

/// How many pieces, or how many of these kinds, the side has in hand.
///
/// ```rhai
/// in_hand("N")
/// ```
fn in_hand(letters: String) -> Number;

/// How many pieces, or how many of these kinds, the side has in hand.
///
/// ```rhai
/// in_hand("N")
/// ```
fn in_hand(position: Position, letters: String) -> int;

/// How many pieces the side has, wherever they are: on the board, buried, carried or in hand.
///
/// ```rhai
/// total("K")
/// ```
fn total() -> Number;

/// How many pieces the side has, wherever they are: on the board, buried, carried or in hand.
///
/// ```rhai
/// total("K")
/// ```
fn total(letters: String) -> Number;

/// How many pieces of either side the action has taken off the board.
///
/// ```rhai
/// taken()
/// ```
fn taken() -> Number;

/// How many pieces of either side the action has taken off the board.
///
/// ```rhai
/// taken()
/// ```
fn taken(letters: String) -> Number;

/// How many actions have been made in this phase.
///
/// ```rhai
/// actions_made()
/// ```
fn actions_made() -> Number;

/// How many actions this phase has left, the present one included.
///
/// ```rhai
/// actions_left()
/// ```
fn actions_left() -> Number;

/// How often this position has stood, now included.
///
/// ```rhai
/// repetitions()
/// ```
fn repetitions() -> Number;

/// How many actions ago this position first stood.
///
/// ```rhai
/// repetition_span()
/// ```
fn repetition_span() -> Number;

/// The number that the player added to the action.
///
/// ```rhai
/// game.variable("stake");
/// game.action("bet", #{ amount: true, effect: add("stake", amount()) });
/// ```
fn amount() -> Number;

/// The sum.
///
/// ```rhai
/// count(own()) + in_hand()
/// ```
op +(Number, Number) -> Number;

/// The difference.
///
/// ```rhai
/// count(own()) - count(enemy())
/// ```
op -(Number, Number) -> Number;

/// The product.
///
/// ```rhai
/// count(own("Q")) * 9
/// ```
op *(Number, Number) -> Number;

/// They are equal.
///
/// ```rhai
/// count(own()) == 1
/// ```
op ==(Number, Number) -> Condition;

/// They differ.
///
/// ```rhai
/// count(own()) != 16
/// ```
op !=(Number, Number) -> Condition;

/// The first is less.
///
/// ```rhai
/// count(own()) < count(enemy())
/// ```
op <(Number, Number) -> Condition;

/// The first is no greater.
///
/// ```rhai
/// count(own()) <= 8
/// ```
op <=(Number, Number) -> Condition;

/// The first is greater.
///
/// ```rhai
/// count(own()) > 1
/// ```
op >(Number, Number) -> Condition;

/// The first is no less.
///
/// ```rhai
/// repetitions() >= 3
/// ```
op >=(Number, Number) -> Condition;

/// Moves a piece, taking any that stands on its target. With two lists, several move at once.
///
/// ```rhai
/// pos.move(["e1", "d1"], ["d1", "e1"])
/// ```
fn move(from: ?, to: ?) -> Edit;

/// Moves a piece, taking any that stands on its target. With two lists, several move at once.
///
/// ```rhai
/// pos.move(["e1", "d1"], ["d1", "e1"])
/// ```
fn move(position: Position, from: ?, to: ?) -> ();

/// Moves a piece, and buries the one that stands on its target.
///
/// ```rhai
/// pos.stack("b1", "d2")
/// ```
fn stack(from: Region, to: Region) -> Edit;

/// Moves a piece, and buries the one that stands on its target.
///
/// ```rhai
/// pos.stack("b1", "d2")
/// ```
fn stack(position: Position, from: Region, to: Region) -> ();

/// Moves a piece, which adds the piece on its target to its load, or else the highest one buried there.
///
/// ```rhai
/// pos.pick_up("a1", "a2")
/// ```
fn pick_up(from: Region, to: Region) -> Edit;

/// Moves a piece, which adds the piece on its target to its load, or else the highest one buried there.
///
/// ```rhai
/// pos.pick_up("a1", "a2")
/// ```
fn pick_up(position: Position, from: Region, to: Region) -> ();

/// Moves everything on a square as it lies, buried pieces too, and destroys what was on the other.
///
/// ```rhai
/// pos.move_pile("e2", "e4")
/// ```
fn move_pile(from: Region, to: Region) -> Edit;

/// Moves everything on a square as it lies, buried pieces too, and destroys what was on the other.
///
/// ```rhai
/// pos.move_pile("e2", "e4")
/// ```
fn move_pile(position: Position, from: Region, to: Region) -> ();

/// Moves everything on a square, and pushes the unbroken line of pieces in its way one step on. What goes over the edge or into a hole is destroyed.
///
/// ```rhai
/// pos.push_line("a1", "a2")
/// ```
fn push_line(from: Region, to: Region) -> Edit;

/// Moves everything on a square, and pushes the unbroken line of pieces in its way one step on. What goes over the edge or into a hole is destroyed.
///
/// ```rhai
/// pos.push_line("a1", "a2")
/// ```
fn push_line(position: Position, from: Region, to: Region) -> ();

/// Puts a new piece of the side's own on each square.
///
/// ```rhai
/// pos.put("N", "d4 e4")
/// ```
fn put(letter: String, squares: Region) -> Edit;

/// Puts a new piece of the side's own on each square.
///
/// ```rhai
/// pos.put("N", "d4 e4")
/// ```
fn put(position: Position, letter: String, squares: Region) -> ();

/// Takes the top piece off each square, with its load.
///
/// ```rhai
/// pos.remove(kind("Q"))
/// ```
fn remove(squares: Region) -> Edit;

/// Takes the top piece off each square, with its load.
///
/// ```rhai
/// pos.remove(kind("Q"))
/// ```
fn remove(position: Position, squares: Region) -> ();

/// Takes everything off each square, buried pieces too.
///
/// ```rhai
/// pos.destroy("d2 e2")
/// ```
fn destroy(squares: Region) -> Edit;

/// Takes everything off each square, buried pieces too.
///
/// ```rhai
/// pos.destroy("d2 e2")
/// ```
fn destroy(position: Position, squares: Region) -> ();

/// Changes each piece's kind. It keeps its side, marks and load.
///
/// ```rhai
/// pos.change(own("B"), "N")
/// ```
fn change(pieces: Region, letter: String) -> Edit;

/// Changes each piece's kind. It keeps its side, marks and load.
///
/// ```rhai
/// pos.change(own("B"), "N")
/// ```
fn change(position: Position, pieces: Region, letter: String) -> ();

/// Each piece goes over to the other side.
///
/// ```rhai
/// pos.convert("a7")
/// ```
fn convert(pieces: Region) -> Edit;

/// Each piece goes over to the other side.
///
/// ```rhai
/// pos.convert("a7")
/// ```
fn convert(position: Position, pieces: Region) -> ();

/// Each piece becomes neutral.
///
/// ```rhai
/// pos.neutralise("a2 a7")
/// ```
fn neutralise(pieces: Region) -> Edit;

/// Each piece becomes neutral.
///
/// ```rhai
/// pos.neutralise("a2 a7")
/// ```
fn neutralise(position: Position, pieces: Region) -> ();

/// Brings up the highest buried piece on each square where none stands on top.
///
/// ```rhai
/// pos.uncover(everywhere())
/// ```
fn uncover(squares: Region) -> Edit;

/// Brings up the highest buried piece on each square where none stands on top.
///
/// ```rhai
/// pos.uncover(everywhere())
/// ```
fn uncover(position: Position, squares: Region) -> ();

/// Each piece passes to the same square of the next layer, and from the last to the first. It stays if that square is a hole.
///
/// ```rhai
/// game.board(#{ layers: 2 });
/// game.on("transfer", "knights pass over", transfer(moved() & kind("N")));
/// ```
fn transfer(pieces: Region) -> Edit;

/// Each piece passes to the same square of the next layer, and from the last to the first. It stays if that square is a hole.
///
/// ```rhai
/// game.board(#{ layers: 2 });
/// game.on("transfer", "knights pass over", transfer(moved() & kind("N")));
/// ```
fn transfer(position: Position, pieces: Region) -> ();

/// Takes squares out of the board, with all that is on them. Only leaps pass a hole.
///
/// ```rhai
/// pos.make_holes("d4 e5")
/// ```
fn make_holes(squares: Region) -> Edit;

/// Takes squares out of the board, with all that is on them. Only leaps pass a hole.
///
/// ```rhai
/// pos.make_holes("d4 e5")
/// ```
fn make_holes(position: Position, squares: Region) -> ();

/// Gives squares back to the board.
///
/// ```rhai
/// pos.fill_holes(holes())
/// ```
fn fill_holes(squares: Region) -> Edit;

/// Gives squares back to the board.
///
/// ```rhai
/// pos.fill_holes(holes())
/// ```
fn fill_holes(position: Position, squares: Region) -> ();

/// Sets a variable.
///
/// ```rhai
/// pos.set("quiet", 90)
/// ```
fn set(variable: String, value: Number) -> Edit;

/// Sets a variable.
///
/// ```rhai
/// pos.set("quiet", 90)
/// ```
fn set(position: Position, variable: String, value: Number) -> ();

/// Adds to a variable.
///
/// ```rhai
/// pos.add("quiet", 1)
/// ```
fn add(variable: String, amount: Number) -> Edit;

/// Adds to a variable.
///
/// ```rhai
/// pos.add("quiet", 1)
/// ```
fn add(position: Position, variable: String, amount: Number) -> ();

/// Adds pieces to the side's hand, or with a negative count takes them out.
///
/// ```rhai
/// game.hands("hand");
/// game.on("after", "prisoners", capturing(), |pos| for piece in pos.victims { pos.add_to_hand(piece.kind); });
/// ```
fn add_to_hand(letter: String) -> Edit;

/// Adds pieces to the side's hand, or with a negative count takes them out.
///
/// ```rhai
/// game.hands("hand");
/// game.on("after", "prisoners", capturing(), |pos| for piece in pos.victims { pos.add_to_hand(piece.kind); });
/// ```
fn add_to_hand(letter: String, count: Number) -> Edit;

/// Adds pieces to the side's hand, or with a negative count takes them out.
///
/// ```rhai
/// game.hands("hand");
/// game.on("after", "prisoners", capturing(), |pos| for piece in pos.victims { pos.add_to_hand(piece.kind); });
/// ```
fn add_to_hand(position: Position, letter: String) -> ();

/// Adds pieces to the side's hand, or with a negative count takes them out.
///
/// ```rhai
/// game.hands("hand");
/// game.on("after", "prisoners", capturing(), |pos| for piece in pos.victims { pos.add_to_hand(piece.kind); });
/// ```
fn add_to_hand(position: Position, letter: String, count: Number) -> ();

/// Marks each square, or its piece. A piece's mark is set to `value`, or to 1.
///
/// ```rhai
/// game.piece_mark("veteran");
/// game.on("after", "veterans", capturing(), mark("veteran", moved()));
/// ```
fn mark(name: String, squares: Region) -> Edit;

/// Marks each square, or its piece. A piece's mark is set to `value`, or to 1.
///
/// ```rhai
/// game.piece_mark("veteran");
/// game.on("after", "veterans", capturing(), mark("veteran", moved()));
/// ```
fn mark(name: String, squares: Region, value: Number) -> Edit;

/// Marks each square, or its piece. A piece's mark is set to `value`, or to 1.
///
/// ```rhai
/// game.piece_mark("veteran");
/// game.on("after", "veterans", capturing(), mark("veteran", moved()));
/// ```
fn mark(position: Position, name: String, squares: Region) -> ();

/// Marks each square, or its piece. A piece's mark is set to `value`, or to 1.
///
/// ```rhai
/// game.piece_mark("veteran");
/// game.on("after", "veterans", capturing(), mark("veteran", moved()));
/// ```
fn mark(position: Position, name: String, squares: Region, value: Number) -> ();

/// Takes a mark off everywhere, or off these squares. It also undoes the links that start there.
///
/// ```rhai
/// pos.unmark("castling", own())
/// ```
fn unmark(name: String) -> Edit;

/// Takes a mark off everywhere, or off these squares. It also undoes the links that start there.
///
/// ```rhai
/// pos.unmark("castling", own())
/// ```
fn unmark(name: String, squares: Region) -> Edit;

/// Takes a mark off everywhere, or off these squares. It also undoes the links that start there.
///
/// ```rhai
/// pos.unmark("castling", own())
/// ```
fn unmark(position: Position, name: String) -> ();

/// Takes a mark off everywhere, or off these squares. It also undoes the links that start there.
///
/// ```rhai
/// pos.unmark("castling", own())
/// ```
fn unmark(position: Position, name: String, squares: Region) -> ();

/// Lowers each piece's mark by `amount`, or by 1, but not below 0.
///
/// ```rhai
/// game.piece_mark("stunned", #{ max: 2 });
/// game.on("turn end", "recovery", count_down("stunned", own()));
/// ```
fn count_down(mark: String, pieces: Region) -> Edit;

/// Lowers each piece's mark by `amount`, or by 1, but not below 0.
///
/// ```rhai
/// game.piece_mark("stunned", #{ max: 2 });
/// game.on("turn end", "recovery", count_down("stunned", own()));
/// ```
fn count_down(mark: String, pieces: Region, amount: Number) -> Edit;

/// Lowers each piece's mark by `amount`, or by 1, but not below 0.
///
/// ```rhai
/// game.piece_mark("stunned", #{ max: 2 });
/// game.on("turn end", "recovery", count_down("stunned", own()));
/// ```
fn count_down(position: Position, mark: String, pieces: Region) -> ();

/// Lowers each piece's mark by `amount`, or by 1, but not below 0.
///
/// ```rhai
/// game.piece_mark("stunned", #{ max: 2 });
/// game.on("turn end", "recovery", count_down("stunned", own()));
/// ```
fn count_down(position: Position, mark: String, pieces: Region, amount: Number) -> ();

/// Links each of the first squares to each of the second.
///
/// ```rhai
/// pos.link("castling", "e1", "h1")
/// ```
fn link(name: String, starts: Region, ends: Region) -> Edit;

/// Links each of the first squares to each of the second.
///
/// ```rhai
/// pos.link("castling", "e1", "h1")
/// ```
fn link(position: Position, name: String, starts: Region, ends: Region) -> ();

/// The side on whose behalf it is seen.
///
/// ```rhai
/// pos.side
/// ```
fn get side(position: Position) -> String;

/// The same position, on behalf of the opponent: of several, the one that plays next.
///
/// ```rhai
/// pos.opponent.put("N", "d5")
/// ```
fn get opponent(position: Position) -> Position;

/// The same position, on behalf of this side.
///
/// ```rhai
/// pos.as_side("black").in_check()
/// ```
fn as_side(position: Position, side: String) -> Position;

/// The side whose turn it is.
///
/// ```rhai
/// pos.turn
/// ```
fn get turn(position: Position) -> String;

/// At the stage `outcome`, the side that has won, or `()` for a draw.
///
/// ```rhai
/// pos.winner
/// ```
fn get winner(position: Position) -> String;

/// Whether a condition holds.
///
/// ```rhai
/// pos.holds(can(capturing()))
/// ```
fn holds(position: Position, condition: Condition) -> bool;

/// What a number, or the variable of this name, comes to.
///
/// ```rhai
/// pos.value("quiet")
/// ```
fn value(position: Position, of: ?) -> int;

/// The number of files now in play.
///
/// ```rhai
/// pos.files
/// ```
fn get files(position: Position) -> int;

/// The number of ranks now in play.
///
/// ```rhai
/// pos.ranks
/// ```
fn get ranks(position: Position) -> int;

/// A region's squares, rank by rank from a1.
///
/// ```rhai
/// pos.squares(own("N"))
/// ```
fn squares(position: Position, region: Region) -> Array;

/// The first of them, or `()` if there is none.
///
/// ```rhai
/// pos.square(own("K"))
/// ```
fn square(position: Position, region: Region) -> Square;

/// The square with these numbers, which count from 1 at a1 for both sides, or `()` off the board.
///
/// ```rhai
/// pos.square(5, 4) == pos.square("e4")
/// ```
fn square(position: Position, file: int, rank: int) -> Square;

/// The square with these numbers, which count from 1 at a1 for both sides, or `()` off the board.
///
/// ```rhai
/// pos.square(5, 4) == pos.square("e4")
/// ```
fn square(position: Position, file: int, rank: int, layer: int) -> Square;

/// The squares from the second one onward to the edge, going away from the first.
///
/// ```rhai
/// pos.line("c1", "d2")
/// ```
fn line(position: Position, from: Square, through: Square) -> Array;

/// Whether a square has no piece, nothing buried and no hole.
///
/// ```rhai
/// pos.is_empty("e4")
/// ```
fn is_empty(position: Position, square: Square) -> bool;

/// Whether the piece on a square may have started the game there: its army has its kind there or nowhere, or a set-up rule rearranges the armies.
///
/// ```rhai
/// pos.is_home("e1")
/// ```
fn is_home(position: Position, square: Square) -> bool;

/// The letter of each piece in the side's hand.
///
/// ```rhai
/// pos.hand
/// ```
fn get hand(position: Position) -> Array;

/// The piece on top of a square.
///
/// ```rhai
/// pos.piece("e1")
/// ```
fn piece(position: Position, square: Square) -> Piece;

/// The pieces buried on a square, lowest first.
///
/// ```rhai
/// pos.buried("e4")
/// ```
fn buried(position: Position, square: Square) -> Array;

/// The piece that the latest action captured, or the first of several.
///
/// ```rhai
/// pos.victim
/// ```
fn get victim(position: Position) -> Piece;

/// All the pieces that the latest action captured.
///
/// ```rhai
/// pos.victims
/// ```
fn get victims(position: Position) -> Array;

/// All the pieces that the latest action has taken off the board.
///
/// ```rhai
/// pos.taken
/// ```
fn get taken(position: Position) -> Array;

/// The side's legal actions: none unless it is to act.
///
/// ```rhai
/// pos.actions().len()
/// ```
fn actions(position: Position) -> Array;

/// The actions played since this position first stood, without their choices. Playing them with `pos.after` leads back to it.
///
/// ```rhai
/// pos.cycle().len()
/// ```
fn cycle(position: Position) -> Array;

/// Looks ahead: a copy of the position, for the same side, at the next decision or once the action has passed a stage. The id "--" is a null move, which shows what the side that has just moved threatens.
///
/// ```rhai
/// pos.after("e2e4").opponent.actions().len()
/// ```
fn after(position: Position, action: ?) -> Position;

/// Looks ahead: a copy of the position, for the same side, at the next decision or once the action has passed a stage. The id "--" is a null move, which shows what the side that has just moved threatens.
///
/// ```rhai
/// pos.after("e2e4").opponent.actions().len()
/// ```
fn after(position: Position, action: ?, stage: String) -> Position;

/// Makes an edit, or a list of them.
///
/// ```rhai
/// pos.apply([remove("a2"), opponent(put("N", "a3"))])
/// ```
fn apply(position: Position, edit: Edit) -> ();

/// Picks up the top piece of a square, or else its highest buried one. It does not count as taken.
///
/// ```rhai
/// pos.lift("a2")
/// ```
fn lift(position: Position, square: Square) -> Piece;

/// Sets a piece down, taking any that stands there.
///
/// ```rhai
/// pos.place(pos.lift("b1"), "d4")
/// ```
fn place(position: Position, piece: Piece, square: Square) -> ();

/// Buries a piece on a square, under any that stands there.
///
/// ```rhai
/// pos.bury(pos.lift("a2"), "a3")
/// ```
fn bury(position: Position, piece: Piece, square: Square) -> ();

/// Adds a piece, and all that it carries, to the load of the piece on a square.
///
/// ```rhai
/// pos.load(pos.lift("a2"), "a1")
/// ```
fn load(position: Position, piece: Piece, carrier: Square) -> ();

/// Picks up the piece that was added last to the load of the piece on a square.
///
/// ```rhai
/// pos.load(pos.lift("a2"), "a1"); pos.place(pos.unload("a1"), "a4")
/// ```
fn unload(position: Position, carrier: Square) -> Piece;

/// Changes the size of a board that `grows`, and shifts all that is on it away from a1. What no longer fits is lost.
///
/// ```rhai
/// game.board(#{ grows: true });
/// game.on("after", "elbow room", capturing("Q"), |pos| pos.resize(pos.files + 2, pos.ranks, 1, 0));
/// ```
fn resize(position: Position, files: int, ranks: int) -> ();

/// Changes the size of a board that `grows`, and shifts all that is on it away from a1. What no longer fits is lost.
///
/// ```rhai
/// game.board(#{ grows: true });
/// game.on("after", "elbow room", capturing("Q"), |pos| pos.resize(pos.files + 2, pos.ranks, 1, 0));
/// ```
fn resize(position: Position, files: int, ranks: int, shift_files: int, shift_ranks: int) -> ();

/// Has play go on with a new turn for the side, or with this phase of its own, once the running rules are done.
///
/// ```rhai
/// game.on("after", "capture and go again", capturing() & !opponent(in_check()), |pos| pos.begin());
/// ```
fn begin(position: Position) -> ();

/// Has play go on with a new turn for the side, or with this phase of its own, once the running rules are done.
///
/// ```rhai
/// game.on("after", "capture and go again", capturing() & !opponent(in_check()), |pos| pos.begin());
/// ```
fn begin(position: Position, phase: String) -> ();

/// Runs the triggers of an event or a stage, for the side.
///
/// ```rhai
/// pos.announce("ready")
/// ```
fn announce(position: Position, event: String) -> ();

/// At the stage `outcome`, sets the result aside. The closure has to change what brought it about.
///
/// ```rhai
/// game.on("outcome", "no draws", |pos| if pos.winner == () { pos.play_on(); pos.restore(); });
/// ```
fn play_on(position: Position) -> ();

/// Keeps the position at the next decision for `pos.restore`. Repetition is counted afresh from there.
///
/// ```rhai
/// game.on("after", "milestone", capturing("Q"), |pos| pos.checkpoint());
/// ```
fn checkpoint(position: Position) -> ();

/// Returns to the last checkpoint, or else to the start.
///
/// ```rhai
/// pos.restore()
/// ```
fn restore(position: Position) -> ();

/// During the set-up, a number from 0 to just under `bound`. The game's seed decides it, the same in every release.
///
/// ```rhai
/// game.on("setup", "toss", |pos| if pos.random(2) == 0 { pos.opponent.begin(); });
/// ```
fn random(position: Position, bound: int) -> int;

/// During the set-up, a list in an order that the game's seed decides.
///
/// ```rhai
/// game.on("setup", "odds", |pos| pos.remove(pos.shuffled(pos.squares(own("P")))[0]));
/// ```
fn shuffled(position: Position, items: Array) -> Array;

/// Its file, from 1 for the a-file.
///
/// ```rhai
/// pos.square("e4").file
/// ```
fn get file(square: Square) -> int;

/// Its rank, from 1 at White's edge.
///
/// ```rhai
/// pos.square("e4").rank
/// ```
fn get rank(square: Square) -> int;

/// Its layer, from 1.
///
/// ```rhai
/// pos.square("e4").layer
/// ```
fn get layer(square: Square) -> int;

/// Whether two squares are the same.
///
/// ```rhai
/// pos.square(own("K")) == "e1"
/// ```
op ==(Square, Square) -> bool;

/// Whether two squares differ.
///
/// ```rhai
/// pos.square(own("K")) != ()
/// ```
op !=(Square, Square) -> bool;

/// Its letter, as a capital.
///
/// ```rhai
/// pos.piece("e8").kind
/// ```
fn get kind(piece: Piece) -> String;

/// "white" or "black", and `()` for a neutral piece.
///
/// ```rhai
/// pos.piece("e8").side
/// ```
fn get side(piece: Piece) -> String;

/// The pieces that it carries.
///
/// ```rhai
/// pos.piece("a1").load
/// ```
fn get load(piece: Piece) -> Array;

/// The number in one of its marks: 0 if it is not marked.
///
/// ```rhai
/// game.piece_mark("lives", #{ max: 3 });
/// game.win("took a veteran", |pos| pos.victim != () && pos.victim.value("lives") == 3);
/// ```
fn value(piece: Piece, mark: String) -> int;

/// Its id, such as "e2e4".
///
/// ```rhai
/// pos.actions()[0].id
/// ```
fn get id(action: Action) -> String;

/// The letter of the piece that acts or is dropped.
///
/// ```rhai
/// pos.actions()[0].kind
/// ```
fn get kind(action: Action) -> String;

/// Where its piece starts.
///
/// ```rhai
/// pos.actions()[0].from
/// ```
fn get from(action: Action) -> Square;

/// Its target.
///
/// ```rhai
/// pos.actions()[0].to
/// ```
fn get to(action: Action) -> Square;

/// Its partner's square.
///
/// ```rhai
/// pos.actions()[0].partner
/// ```
fn get partner(action: Action) -> Square;

/// The square of the piece that it captures, or of the first of several. `pos.squares(victim())` gives them all.
///
/// ```rhai
/// pos.actions()[0].victim
/// ```
fn get victim(action: Action) -> Square;

/// The letter that its piece changes into.
///
/// ```rhai
/// pos.actions()[0].becomes
/// ```
fn get becomes(action: Action) -> String;

/// Which of its `choices` it is.
///
/// ```rhai
/// pos.actions()[0].choice
/// ```
fn get choice(action: Action) -> String;
