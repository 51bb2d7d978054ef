// The shapes of the server's messages: see message.rs, sheet.rs and view.rs one folder up.

/** @typedef {"white" | "black" | "third" | "fourth"} Side */
/** @typedef {{side: Side, name: string, colour: number[] | null}} Named A side, and what its game calls it. */
/** @typedef {string} Picture An `<svg>` element. */
/** @typedef {Record<Side, Picture[]>} Pictures A position from each side, in one shape or several. */
/** @typedef {{text: string, pictures: Pictures}} Interim An ending that a rule set aside, and its position. */

/**
 * A legal action. A spot is a square (`e4`, `e4.2`) or a kind in a hand (`white@N`).
 * @typedef {object} Offer
 * @property {string} id
 * @property {Side} side
 * @property {string} label
 * @property {string | null} from
 * @property {string | null} to
 * @property {string | null} partner
 * @property {string[]} via The squares to point at on the way from `from` to `to`.
 * @property {string[]} victims
 * @property {string | null} piece The kind that the piece has afterwards.
 */

/**
 * One position.
 * @typedef {object} View
 * @property {number} ply
 * @property {Pictures} pictures
 * @property {Interim | null} interim
 * @property {string} status
 * @property {Side | "chance" | "both" | null} turn
 * @property {{symbol: string | null, text: string}[]} legend
 * @property {Offer[]} offers
 * @property {{from: string, to: string} | null} last
 * @property {boolean} twins Whether a square's name leaves out its layer.
 */

/**
 * @typedef {object} History
 * @property {string[]} preface The comments before the first action.
 * @property {{ply: number, number: string, side: Side, text: string, comments: string[], ending: string | null}[]} actions
 * @property {string | null} result The result that a record gives for these actions.
 * @property {boolean} canRedo
 * @property {number} revision Changes whenever the game or its rules do.
 */

/**
 * @typedef {object} Play
 * @property {Record<Side, number | null>} engines The level at which the engine plays each side.
 * @property {number} levels
 * @property {boolean} running Whether the clock, the engine and chance go ahead.
 * @property {boolean} isPaused Whether a game without turns has been stopped, so that nobody may move.
 * @property {boolean} isHeld Whether the game waits at an ending that a rule set aside.
 * @property {boolean} thinking
 */

/** @typedef {{kind: "paragraph" | "item" | "diagram", text: string, number?: number | null}} Block */
/** @typedef {{title: string, by: string | null, is_inherited: boolean, blocks: Block[]}} Passage */
/** @typedef {boolean | number | string} Value */

/**
 * @typedef {object} GameOption
 * @property {string} name
 * @property {string} script
 * @property {string} help
 * @property {Value} default
 * @property {Value} value
 * @property {Value[]} choices
 * @property {{start: number, end: number} | null} range
 */

/**
 * @typedef {object} Sheet
 * @property {string} title
 * @property {boolean} isCopy Whether its script came in a file that was opened, and follows none on disk.
 * @property {Named[]} sides
 * @property {Choice} choice
 * @property {Passage[]} passages
 * @property {{name: string, words: string}[]} rulings
 * @property {GameOption[]} options
 * @property {{kind: string, icons: Record<Side, string>, diagrams: Figure[]}[]} pieces
 * @property {string} key What the signs in a diagram mean.
 */

/** @typedef {{name: string, svg: string, notes: string[]}} Figure */
/** @typedef {{base: string, modifiers: string[], settings: [string, string][]}} Choice */
/** @typedef {{name: string, title: string, summary: string, family: string, aliases: string[]}} Entry */
/** @typedef {{id: number, title: string, details: string[], changed: number | null, closed: boolean}} Listed */
/** @typedef {{variants: Entry[], modifiers: Entry[], games: Listed[]}} Catalog */
/** @typedef {{headline: string, details: string, tone: "error" | "halt" | "warning" | "news", mark?: Mark}} Notice */
/** @typedef {{file: string, line: number, column: number, message: string}} Mark */
/** @typedef {{name: string, text: string, home: "disk" | "game" | "nowhere"}} Script */
/** @typedef {{after: string, name: string, isCalled: boolean, forms: string[], about: string, example: string}} ApiFunction */
/** @typedef {{functions: ApiFunction[], ideas: [string, string][], pieces: string[], variants: string[]}} Reference */
/** @typedef {{files: number, ranks: number, rides: boolean, only: "moves" | "captures" | null}} Reach */
/** @typedef {{cleared: boolean, changes: [string, [Side, string] | null][], turn: Side | null, begin: boolean}} Arrangement */

/**
 * All that the server shares between the tabs of one game. It sends the parts that have changed.
 * Where there is no game to show, it sends only those before `sheet`.
 * @typedef {object} Shared
 * @property {number} [game]
 * @property {string} [folder] Tells the server's folder from any other.
 * @property {Notice[]} notices
 * @property {boolean} [closed]
 * @property {Script[]} [scripts] What the editor shows.
 * @property {boolean} [canInvite] Whether the server takes guests.
 * @property {Side | null} [guest] The seat, if this tab is a guest's.
 * @property {Sheet} sheet
 * @property {View} view
 * @property {History} history
 * @property {Play} play
 * @property {number | null} ticks The time played, in a game without turns.
 * @property {{players: Record<Side, string>, occasion: string}} record What the tags of a record say.
 */

/**
 * What each request takes, and what it gives back.
 * @typedef {object} Requests
 * @property {[{}, Catalog]} catalog
 * @property {[Choice, {sheet: Sheet, svg: string}]} describe
 * @property {[Choice, number]} start
 * @property {[{name: string, bytes: string, number: number | null}, number | string[]]} open A game, or several titles.
 * @property {[{game: number}, null]} close
 * @property {[{game: number}, null]} reopen
 * @property {[{action: string, revision: number | null}, null]} play
 * @property {[{from: string, to: string | null}, string | null]} explain
 * @property {[{action: string, ply: number}, string]} why
 * @property {[{action: string}, View]} preview
 * @property {[{ply: number}, View]} look
 * @property {[{ply: number}, null]} seek
 * @property {[{}, null]} undo
 * @property {[{}, null]} redo
 * @property {[{}, null]} restart
 * @property {[{name: string, value: string}, null]} set
 * @property {[{ply: number}, string]} fen
 * @property {[{fen: string}, null]} setup
 * @property {[{side: Side, level: number | null}, null]} engine
 * @property {[{running: boolean}, null]} run
 * @property {[{}, {id: string, text: string}]} hint
 * @property {[{seat: Side | null}, null]} sit
 * @property {[{}, {name: string, text: string}]} save
 * @property {[{ply: number, near: Side}, {name: string, text: string}]} picture
 * @property {[{}, string]} share
 * @property {[{link: string}, number]} follow
 * @property {[{game: number, side: Side}, string]} invite
 * @property {[{text: string}, boolean]} edit Whether the text loads.
 * @property {[{name: string, text: string, was: string}, boolean]} write Whether the file was still as `was`.
 * @property {[Arrangement, {svg: string, turn: Side, lines: string, problem: string | null}]} arrange
 * @property {[{}, Reference]} reference
 * @property {[{name: string}, string]} source
 * @property {[{letter: string, name: string, reaches: Reach[] | null}, {line: string, figure: Figure | null}]} design
 */

/**
 * What each of the studio's tools takes, and what it gives back: see studio/tools.rs.
 * @typedef {object} Tools
 * @property {[{text: string, columns: number}, {output: string, error: string | null, tool: [string, string] | null}]} line
 * @property {[{games: number}, {notices: Notice[], summary: string}]} check
 * @property {[{name: string, text: string, snapshot: string | null}, {printed: string, file: string, errors: string[], difference: string | null}]} test
 * @property {[{games: number, level: number}, {text: string, page: string}]} playtest
 * @property {[{}, string]} sheet
 */

/**
 * What the studio has and a server has not.
 * @typedef {object} Studio
 * @property {string} address Where its links lead.
 * @property {<Name extends keyof Tools>(name: Name, details: Tools[Name][0], onProgress?: (done: number) => void) => Promise<Tools[Name][1]>} use
 * @property {() => void} stop Ends the tool that is running.
 * @property {(game: number) => void} discard
 * @property {((link: string) => Promise<string>) | null} onePage The whole studio and one game as a single file.
 */

export {};
