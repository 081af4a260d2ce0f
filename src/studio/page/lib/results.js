// The forms of the server's answers.

/**
 * @typedef {[number, number]} Place A row and a column that count from 1, as in all results.
 * @typedef {{cell: Place, from: string, to: string}} Change
 * @typedef {{cell: Place, tile: string, number?: number}} HokiTile
 * @typedef {{name: string, tiles: HokiTile[]}} HokiPiece
 * @typedef {{landmarks: number, outlines: number, placed: number, enclosed: number,
 *   runs: number[]}} HokiTally
 * @typedef {[number, string][]} Clue Each block's length and colour.
 *
 * @typedef {object} Finding A mistake in some rules, or a warning about them.
 * @property {string} cause With any suggestion.
 * @property {string} [file]
 * @property {number} [line]
 * @property {number} [column]
 * @property {number} [length] In characters, like the column.
 * @property {boolean} [is_warning]
 *
 * @typedef {object} Aim
 * @property {string} shot
 * @property {string} direction
 * @property {number} lane
 * @property {number} turn
 * @property {"lands" | "fills" | "wasted" | "loses"} outcome
 * @property {Place[]} cells
 * @property {HokiTile[]} tiles
 *
 * @typedef {boolean | number | string | number[] | null} Value Of a puzzle in rules.
 * @typedef {(Value[] | {cells: Place[], value: Value})[]} LayerValues Rows, or a list of places.
 * @typedef {{name: string, cells: Place[], value: Value}} Placed
 * @typedef {{deductions: Placed[], rules: string[], clues: Place[], cells: Place[], grade: string,
 *   words: string}} Hint
 *
 * @typedef {object} LayerKind A layer of a genre.
 * @property {string} name
 * @property {string} kind
 * @property {string} places
 * @property {string} type
 * @property {Value[]} [values]
 * @property {string | null} mark
 * @property {boolean} [optional] Regions that the rules draw, unless a puzzle does.
 *
 * @typedef {object} Fields What `--json` prints. Each command gives a few of them.
 * @property {string} verdict
 * @property {string} statement
 * @property {string} reason
 * @property {boolean} checked
 * @property {boolean} accepted
 * @property {number} value
 * @property {number} count
 * @property {string} kind
 * @property {string} read_as
 * @property {string} file
 * @property {number} seed
 * @property {string} title
 * @property {string[]} comments
 * @property {Record<string, string>} legend
 * @property {string[]} board
 * @property {string} lattice
 * @property {Place[]} cells
 * @property {Change[]} changes
 * @property {Place} offset
 * @property {Place[]} added
 * @property {Place[]} removed
 * @property {string[]} hand
 * @property {[Place, Place][]} cover
 * @property {[Place, Place][][]} covers
 * @property {string} id
 * @property {string} tier
 * @property {string} difficulty
 * @property {{text: string, lays: [Place, Place][], rules_out: [Place, Place][]}[]} steps
 * @property {number} width
 * @property {number} height
 * @property {Record<string, string>} colours
 * @property {Record<string, string>} credits
 * @property {string[] | null} picture
 * @property {Clue[]} row_blocks
 * @property {Clue[]} column_blocks
 * @property {{cell: Place, is: string}[]} given
 * @property {(string | string[])[]} solutions Pictures of a nonogram, or the tilts of a level.
 * @property {Place[]} open
 * @property {string[]} lines
 * @property {boolean} line_solvable
 * @property {Change[]} revealed
 * @property {string} text
 * @property {(boolean[] | null)[]} lit_rows
 * @property {(boolean[] | null)[]} lit_columns
 * @property {Place[]} mistakes
 * @property {Place} goal
 * @property {boolean} rails
 * @property {string} metric
 * @property {{piece: string, to: Place}[]} moves
 * @property {string[]} idle
 * @property {number} stars
 * @property {string | null} lost_star
 * @property {number | string[][]} states How many there are, or those that some tilts lead to.
 * @property {boolean} won
 * @property {boolean} max_combo
 * @property {number} landmarks
 * @property {string | number} queue
 * @property {string[]} shots
 * @property {string} score A fraction.
 * @property {number} score_decimal
 * @property {Record<string, string>} items The parts of a score, as fractions.
 * @property {HokiTally} tally
 * @property {HokiTile[]} tiles
 * @property {Place[]} landed
 * @property {number} unfilled
 * @property {string | null} lost
 * @property {HokiPiece} current
 * @property {HokiPiece} next
 * @property {HokiPiece | null} stored
 * @property {Aim[]} aims
 * @property {number | null} bound
 * @property {{rule: string, cells: Place[]}[]} broken
 * @property {string[]} clashing_rules
 * @property {{name: string, text: string}[]} rule_files
 * @property {Finding[]} findings
 * @property {string[]} about_symbols The rule files that mean nothing on a bare shape.
 * @property {boolean} measures_symbols
 * @property {boolean} names_symbols Whether renaming the symbols may change what the rules say.
 * @property {string} genre
 * @property {string} about
 * @property {string[]} rules
 * @property {string[]} variants
 * @property {LayerKind[]} layers
 * @property {string} link
 * @property {{width: number, height: number, layers: Record<string, string[]>}} grid
 * @property {Record<string, LayerValues>} forced
 * @property {boolean} forced_complete
 * @property {Hint} hint
 * @property {string | null} grade
 * @property {Place[][]} spare The cells of each clue.
 * @property {Place[][]} hideable
 * @property {Place[][]} together
 * @property {Result} without The puzzle without those that can go together.
 * @property {Record<string, Place[][]>} places The cells of each place of some layers.
 * @property {boolean} solved
 * @property {string} failure Why a book stopped at this puzzle.
 *
 * @typedef {Partial<Fields>} Result
 *
 * @typedef {object} Report What one puzzle came to.
 * @property {string} id
 * @property {Result[]} results
 * @property {string[]} remarks
 * @property {string[]} details The lines that the command line prints below the verdict.
 * @property {string[]} formats The suffixes in which its pictures can be downloaded.
 * @property {number} pictures
 * @property {number} pages Those of a book.
 * @property {boolean} certificate
 */

export {};
