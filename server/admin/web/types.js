// The answers of the admin API, as openapi.json describes them. Only the type checker reads this file.

/**
 * @typedef {object} Player
 * @property {string} name
 * @property {string} id
 * @property {number} score
 * @property {boolean} connected
 * @property {boolean} bot
 * @property {boolean} muted
 * @property {string | null} address
 * @property {number | null} ping_ms
 * @property {number | null} loss
 */

/** @typedef {Player & {room: string}} SeatedPlayer */

/**
 * @typedef {object} Room
 * @property {string} name
 * @property {number} tick
 * @property {string} phase
 * @property {string} map
 * @property {string} mode
 * @property {string[]} rotation
 * @property {boolean} paused
 * @property {number} max_players
 * @property {number} bots
 * @property {number} bot_fill
 * @property {string} bot_skill
 * @property {number} spectators
 * @property {boolean} password
 * @property {boolean} unlisted
 * @property {Player[]} players
 */

/**
 * @typedef {object} Sanction
 * @property {number} id
 * @property {string | null} player
 * @property {string | null} address
 * @property {string} name
 * @property {string} reason
 * @property {number | null} expires_unix_s
 */

/** @typedef {{name: string, bytes: number}} StoredFile */
/** @typedef {{map: string, cell_w: number, cell_h: number, rows: string[]}} Terrain */
/** @typedef {{archetype: string, state: string, x: number, y: number, w: number, h: number, name?: string}} Entity */

export {};
