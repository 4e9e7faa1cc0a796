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

/** @typedef {{name: string, bytes: number, room: string | null, started_unix_s: number | null}} Recording */
/** @typedef {{name: string, bytes: number, saved_unix_s: number, room: string | null, map: string | null}} Save */
/** @typedef {{map: string, cell_w: number, cell_h: number, rows: string[]}} Terrain */
/** @typedef {{archetype: string, state: string, x: number, y: number, w: number, h: number, name?: string}} Entity */

export {};
