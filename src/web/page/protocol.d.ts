// Generated from the types in message.rs: see protocol.rs.

/** What a request of one sort takes. */
export type Details<All extends { do: string }, Name> = Omit<Extract<All, { do: Name }>, "do">;

/** What it gives back. */
export type Result<All, Name> = [Extract<All, { do: Name }>] extends [never]
  ? undefined
  : Extract<All, { do: Name }> extends { value: infer Value } ? Value : never;

/** All that a tab has been told about its game. */
export type Shared = { [One in Part as One["part"]]: One["value"] };

export type Amended = { text: string,
/**
 * The lines that are new in it.
 */
lines: string,
/**
 * The diagram of a piece.
 */
figure: Figure | null,
/**
 * The name of the piece that could be promoted to a new one.
 */
promoted: string | null, };

/**
 * What a button asks for.
 */
export type Amendment = { "piece": Design } | { "start": Layout } | { "copy": string | null };

/**
 * The answer to the request of the same name. The others are `Done`.
 */
export type Answer = { "do": "line", "value": { output: string, request: ExternalCommand | null, } } | { "do": "invite", "value": string } | { "do": "explain", "value": string | null } | { "do": "preview", "value": View } | { "do": "look", "value": View } | { "do": "picture", "value": Download } | { "do": "arrange", "value": Arranged } | { "do": "save", "value": Download } | { "do": "share", "value": string } | { "do": "settle", "value": boolean } | { "do": "games", "value": Array<Listed> } | { "do": "catalog", "value": Catalog } | { "do": "describe", "value": Description } | { "do": "start", "value": number } | { "do": "load", "value": number } | { "do": "open", "value": Opened } | { "do": "scripts", "value": Array<Script> } | { "do": "write", "value": boolean } | { "do": "rescue", "value": Download } | { "do": "use", "value": Found } | { "do": "progress", "value": Progress } | { "do": "reference", "value": Reference } | { "do": "amend", "value": Amended } | { "do": "ideas", "value": Array<Idea> } | { "do": "done" };

export type ApiFunction = {
/**
 * What stands before its name: `game.`, `pos.`, any other `.`, or a library.
 */
after: string, name: string, isCalled: boolean, forms: Array<string>, about: string, example: string, };

export type Arranged = { svg: string, layout: Layout,
/**
 * Why the rules cannot play it.
 */
problem: string | null, };

/**
 * A position that is being set up, as the changes made to the present one.
 */
export type Arrangement = {
/**
 * Whether the changes are made to an empty board.
 */
cleared: boolean,
/**
 * Each is a square, and the side and the kind that stand there from then on, if any do.
 */
changes: Array<[string, [Side, string] | null]>, turn: Side | null,
/**
 * Whether to start a game from it, and not only to look at it.
 */
begin: boolean, };

export type Block = { "kind": "heading", text: string, } | { "kind": "paragraph", text: string, } | { "kind": "item", number: number | null, text: string, } | { "kind": "diagram", text: string, } | { "kind": "row", name: string, text: string, };

/**
 * A hand or a row that has a label.
 */
export type Cards = { title: string, side: Side | null,
/**
 * Each card, or else one text such as `none` or `3 unseen`.
 */
names: Array<string>, };

export type Catalog = { variants: Array<Item>, modifiers: Array<Item>, };

export type Chair = { side: Side,
/**
 * As `seat` takes it: `here`, `tab`, `friend`, or the engine's strength; or else `guest`.
 */
seat: string, isEngine: boolean, name: string | null, };

/**
 * A game as the page names it.
 */
export type Choice = { base: string, modifiers: Array<string>, settings: Array<[string, string]>, };

export type Clocks = {
/**
 * As `clock` takes it.
 */
control: string, faces: Array<[Side, string]>, running: Side | null, };

/**
 * A request to the table of the tab's game. Whatever has a word in the REPL comes as a `Line`.
 */
export type Command = { "do": "line", text: string,
/**
 * The width of the answer.
 */
columns: number,
/**
 * The state of the game for which the line is meant, if that matters.
 */
revision: number | null,
/**
 * The earlier position that the tab shows, if it shows one.
 */
ply: number | null, } | { "do": "sit", side: Side | null, } | { "do": "invite", side: Side, } | { "do": "explain", from: string, to: string | null, } | { "do": "preview", action: string, } | { "do": "look", ply: number, } | { "do": "picture", ply: number, near: Side, } | { "do": "run", running: boolean, } | { "do": "arrange" } & Arrangement | { "do": "save" } | { "do": "share" } | { "do": "settle" } | { "do": "keep" };

/**
 * The rules and the start of a game that might be chosen.
 */
export type Description = { sheet: Sheet, svg: string, };

export type Design = {
/**
 * Without one, a free name is chosen.
 */
name: string,
/**
 * Without them, the piece is the catalogue's of that name.
 */
reaches: Array<Reach> | null,
/**
 * The letter of the piece that it replaces. Then `letter`, `squares` and `promotes` do not count.
 */
replaces: string | null,
/**
 * Without one, a free letter is chosen.
 */
letter: string,
/**
 * Where it starts, as in `b1 g1`.
 */
squares: string,
/**
 * Whether it joins the choices of promotion.
 */
promotes: boolean,
/**
 * A `data:` URL.
 */
picture: string | null, };

export type Download = { name: string, text: string, };

/**
 * A command that the prompt hands to the program around it. A test cannot use these.
 */
export type ExternalCommand = { "do": "edit", "with": string } | { "do": "check", "with": string } | { "do": "playtest", "with": string } | { "do": "balance", "with": string } | { "do": "puzzles", "with": string } | { "do": "serve", "with": string } | { "do": "solve", "with": string } | { "do": "endgame", "with": string } | { "do": "practise", "with": string } | { "do": "resume", "with": string } | { "do": "load", "with": string } | { "do": "append", "with": string } | { "do": "suggest", "with": string } | { "do": "flip" } | { "do": "open" } | { "do": "save" } | { "do": "share" };

export type Figure = { name: string, svg: string, notes: Array<string>, };

/**
 * What the tool of the same name gives.
 */
export type Found = { "do": "check", "value": { notices: Array<Notice>, summary: string, } } | { "do": "test", "value": { printed: string, file: string, errors: Array<string>, difference: string | null, } } | { "do": "playtest", "value": { text: string, page: string, script: string, } } | { "do": "balance", "value": string } | { "do": "puzzles", "value": { puzzles: Array<Posed>, pgn: string, shortfall: string | null, } } | { "do": "solve", "value": string } | { "do": "endgame", "value": { text: string, practice: [string, [string, string]] | null, } } | { "do": "learn", "value": string } | { "do": "sheet", "value": string };

/**
 * An option that a script declares with `game.option`.
 */
export type GameOption = {
/**
 * As `--set` takes it: `MODIFIER.NAME` where two scripts share a name.
 */
name: string,
/**
 * The name of the script that declares it.
 */
script: string,
/**
 * What it decides.
 */
help: string,
/**
 * Its value unless it is set.
 */
default: Value,
/**
 * Its value in this game.
 */
value: Value,
/**
 * The values that it may have, if they are listed.
 */
choices: Array<Value>,
/**
 * The numbers that it may be, if they are bounded.
 */
range: { start: number, end: number, } | null, };

export type Home = "disk" | "game" | "nowhere";

export type Idea = { sentence: string, amended: Amended, };

/**
 * An ending that a rule set aside, and its position.
 */
export type Interim = { text: string, pictures: Pictures, };

export type Item = { name: string, title: string, summary: string, family: string, aliases: Array<string>, };

export type LastMove = { from: string, to: string, };

/**
 * Where the pieces stand, and who is to move.
 */
export type Layout = {
/**
 * The owner and the letter of each piece, by its square's name.
 */
pieces: Record<string, [Side | null, string]>, turn: Side, };

/**
 * A line of the list of games.
 */
export type Listed = { id: number, summary: Summary,
/**
 * In seconds since 1970.
 */
changed: number | null, closed: boolean, };

export type Mark = { file: string, line: number, column: number, message: string, };

/**
 * The list of actions.
 */
export type Moves = {
/**
 * The comments before the first action.
 */
preface: Array<string>, actions: Array<Played>,
/**
 * The result that a record gives for these actions.
 */
result: string | null,
/**
 * What the record's tags say of the event.
 */
occasion: string, canRedo: boolean,
/**
 * Changes whenever the game or its rules do.
 */
revision: number, };

/**
 * A side, and what its game calls it.
 */
export type Named = { side: Side, name: string,
/**
 * What the prompt calls it.
 */
id: string, colour: [number, number, number] | null, };

/**
 * A line of the legend.
 */
export type Note = { symbol: string | null, text: string, };

/**
 * Something that every tab of a game shows.
 */
export type Notice = { headline: string, details: string, tone: Tone,
/**
 * Where the editor marks it.
 */
mark: Mark | null, };

export type Offer = { id: string, side: Side, label: string,
/**
 * A square, or a kind in a hand as in `white@N`.
 */
from: string | null, to: string | null, partner: string | null,
/**
 * The squares on the way from `from` to `to` that a player points at too, in order.
 */
via: Array<string>,
/**
 * For a drop, the like pieces that each allow it by themselves. It can be made from them too.
 */
sources: Array<string>,
/**
 * The squares of the pieces that it captures, or that rules take off in its wake.
 */
victims: Array<string>,
/**
 * The kind that it brings in, or else the kind that its piece has afterwards.
 */
piece: string | null,
/**
 * Whether the player gives a number, in place of the last 1 in its id.
 */
takesAmount: boolean, };

export type Only = "moves" | "captures";

export type Opened = number | Array<string>;

export type Pace = {
/**
 * Whether time, the engine and chance go ahead.
 */
isRunning: boolean,
/**
 * Whether a game without turns has been stopped, so that nobody may move.
 */
isPaused: boolean,
/**
 * Whether the game waits at an ending that a rule set aside.
 */
isHeld: boolean, isThinking: boolean,
/**
 * Whether a proof plays the other side.
 */
isPuzzle: boolean, };

/**
 * A part of what a tab shows. Each is sent when it changes.
 */
export type Part = { "part": "game", "value": number } | { "part": "folder", "value": string } | { "part": "guest", "value": Side | null } | { "part": "guestAddress", "value": string } | { "part": "isClosed", "value": boolean } | { "part": "notices", "value": Array<Notice> } | { "part": "edition", "value": number } | { "part": "view", "value": View | null } | { "part": "sheet", "value": Sheet } | { "part": "history", "value": Moves } | { "part": "play", "value": Pace } | { "part": "players", "value": Players } | { "part": "clocks", "value": Clocks | null } | { "part": "ticks", "value": number | null };

/**
 * What one script's header says.
 */
export type Passage = { title: string, by: string | null,
/**
 * The script is one that the base extends.
 */
is_inherited: boolean, blocks: Array<Block>, };

/**
 * A position as SVG from each side, in one shape or several.
 */
export type Pictures = Record<Side, string[]>;

export type PieceCard = { kind: string, icons: Record<Side, string>, diagrams: Array<Figure>, };

export type Played = {
/**
 * The number of actions up to and with this one.
 */
ply: number,
/**
 * The move number, or in real time the seconds played.
 */
number: string, side: Side, text: string, comments: Array<string>,
/**
 * An ending that the action reached, after which play went on.
 */
ending: string | null,
/**
 * Whether it is an attempt that was refused.
 */
refused: boolean, };

export type Players = { seats: Array<Chair>,
/**
 * The sides that this viewer plays.
 */
own: Array<Side>,
/**
 * How many levels the engine has.
 */
levels: number,
/**
 * Whether the players can resign or agree a draw now.
 */
canConcede: boolean,
/**
 * An offer of a draw or a request to take back, in words.
 */
proposal: string | null,
/**
 * Whether that waits for this viewer's answer.
 */
isAsked: boolean, };

/**
 * A puzzle without its solution.
 */
export type Posed = { task: string, link: string, };

/**
 * How far the running tool has come in the present stage of its work.
 */
export type Progress = { done: number, total: number,
/**
 * What is counted, as in `games by stronger players`.
 */
words: string, };

/**
 * A request to the lobby, which answers however busy a table is. A guest has no lobby.
 */
export type Question = { "do": "games" } | { "do": "catalog", game: number | null, } | { "do": "describe" } & Choice | { "do": "start" } & Choice | { "do": "load", name: string, } | { "do": "open", name: string,
/**
 * The file, in base 64.
 */
bytes: string,
/**
 * Which of a record's games.
 */
number: number | null, } | { "do": "close", game: number, } | { "do": "reopen", game: number, } | { "do": "delete", game: number, } | { "do": "scripts", game: number, } | { "do": "write", game: number, name: string, text: string, was: string, } | { "do": "rescue", game: number, } | { "do": "use", game: number, tool: Tool, } | { "do": "progress" } | { "do": "stop" } | { "do": "reference" } | { "do": "amend", game: number, name: string, text: string, amendment: Amendment, } | { "do": "ideas", game: number, name: string, text: string, };

/**
 * A square that a piece reaches, as seen from the piece.
 */
export type Reach = { files: number, ranks: number,
/**
 * Whether it goes on in the same direction.
 */
rides: boolean, only: Only | null, };

export type Reference = { functions: Array<ApiFunction>, pieces: Array<string>, variants: Array<string>, };

export type Request = Command | Question;

/**
 * A rule, or a group that the script describes as one.
 */
export type Ruling = { name: string, words: string, };

export type Script = { name: string, text: string, home: Home, };

export type Sheet = { title: string,
/**
 * Whether its script is kept with the game, and follows no file on disk.
 */
isCopy: boolean, sides: Array<Named>, choice: Choice, passages: Array<Passage>, rulings: Array<Ruling>,
/**
 * How many of the first rulings are a script's own, if its header does not tell them.
 */
untold: number, options: Array<GameOption>, pieces: Array<PieceCard>,
/**
 * The pieces that are declared, but that nothing brings into play.
 */
spare: Array<PieceCard>,
/**
 * What the signs in a diagram mean.
 */
key: string, };

/**
 * A player, by its place in the order of play.
 */
export type Side = "white" | "black" | "third" | "fourth";

/**
 * What the list of games shows. It is stored so that making the list runs no script.
 */
export type Summary = { title: string, details: Array<string>,
/**
 * Whether there is nothing in the game to lose.
 */
is_empty: boolean, };

export type Tone = "error" | "halt" | "warning" | "news";

export type Tool = { "do": "check", games: number, } | { "do": "test", name: string, text: string, snapshot: string | null, } | { "do": "playtest", games: number | null, level: number, vary: string | null, without: Array<string>, } | { "do": "balance", games: number, level: number, vary: Array<string>, } | { "do": "puzzles", games: number | null, level: number, wish: Wish, } | { "do": "solve", stipulation: string, } | { "do": "endgame", pieces: string, } | { "do": "learn", seconds: number, } | { "do": "sheet" };

/**
 * The value of an option.
 */
export type Value = boolean | number | string;

export type View = { ply: number, pictures: Pictures, interim: Interim | null, status: string, turn: Side | "chance" | "both" | null,
/**
 * Whether the decision is the turn's move, and no placement or the like before or after it.
 */
isMainPhase: boolean, legend: Array<Note>, cards: Array<Cards>,
/**
 * What the script has told the viewer of late.
 */
messages: Array<string>, offers: Array<Offer>,
/**
 * The squares from and to which the last action went.
 */
last: LastMove | null,
/**
 * Whether a square's name leaves out its layer.
 */
twins: boolean, };

/**
 * What sort of puzzle is wanted.
 */
export type Wish = {
/**
 * The length of the shortest win.
 */
moves: number,
/**
 * The letter or the name of a piece that the winner has to move, drop or promote to.
 */
piece: string | null,
/**
 * A rule without which the solution would fail, or would not be the only one.
 */
rule: string | null, };
