// The answers of the admin API, as openapi.json describes them. Only the type checker reads this file.

/** @typedef {{name: string, id: string, muted: boolean, address: string | null}} Person */
/** @typedef {Person & {room: string | null, last_seen_unix_s: number, present: boolean}} KnownPlayer */

/** @typedef {{connected: boolean, ping_ms: number | null, loss: number | null}} Connection */
/** @typedef {Person & Connection & {score: number, bot: boolean}} Player */
/** @typedef {Player & {room: string, spectator: boolean}} SeatedPlayer */

/**
 * @typedef {object} Room
 * @property {string} name
 * @property {number} tick
 * @property {string} phase
 * @property {string} map
 * @property {string} mode
 * @property {string[]} waiting_for
 * @property {boolean} paused
 * @property {number} max_players
 * @property {number} bots
 * @property {number} spectators
 * @property {boolean} password
 * @property {boolean} unlisted
 * @property {Player[]} players
 * @property {Person[]} spectator_list
 */

/**
 * @typedef {object} Setting
 * @property {string} name
 * @property {string} type
 * @property {string} help
 * @property {unknown} default
 * @property {string} applies
 * @property {boolean} secret
 * @property {number | null} minimum
 * @property {number | null} maximum
 * @property {string[] | null} choices
 */

/** @typedef {{value: unknown, text: string, layer: "default" | "configuration" | "admin"}} SettingValue */

/**
 * @typedef {object} Sanction
 * @property {number} id
 * @property {string | null} player
 * @property {string | null} account
 * @property {string | null} address
 * @property {string} name
 * @property {string} reason
 * @property {number | null} expires_unix_s
 */

/** @typedef {Sanction & {kind: string, made_unix_s: number | null, ended_unix_s: number | null}} PastSanction */

/**
 * @typedef {object} KnownName
 * @property {string} name
 * @property {string | null} address
 * @property {number} visits
 * @property {number} first_seen_unix_s
 * @property {number} last_seen_unix_s
 */

/**
 * @typedef {object} Result
 * @property {string} id
 * @property {string} room
 * @property {string} map
 * @property {string} mode
 * @property {string | null} outcome
 * @property {number} seconds
 * @property {number} ended_unix_s
 * @property {boolean} from_save
 * @property {{name: string, score: number}[]} teams
 * @property {{name: string, score: number, bot: boolean, team: string | null, figures: object}[]} players
 * @property {{file: string | null, first_tick: number, last_tick: number}} recording
 */

/** @typedef {{name: string, title: string, per_map: boolean, maps: string[]}} Board */
/** @typedef {{rank: number, name: string, account: string, value: number}} Standing */

/** @typedef {{id: number, unix_s: number}} LogLine */
/** @typedef {LogLine & {room: string, name: string, account: string, team: boolean, text: string}} ChatLine */
/** @typedef {{address: string | null, moderator: string | null, moderator_name: string | null}} Actor */
/** @typedef {LogLine & Actor & {method: string, path: string, body: string, status: number}} AdminAction */

/** @typedef {{name: string, bytes: number, room: string | null, started_unix_s: number | null}} Recording */
/** @typedef {{name: string, bytes: number, saved_unix_s: number, room: string | null, map: string | null}} Save */
/** @typedef {{map: string, cell_w: number, cell_h: number, rows: string[]}} Terrain */
/** @typedef {{archetype: string, state: string, x: number, y: number, w: number, h: number, name?: string}} Entity */

export {};
