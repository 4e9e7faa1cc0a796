// Requests to the server, and the token that they carry.

const tokenKey = "mastaba-admin-token";
const readTimeoutMs = 8_000;
const actionTimeoutMs = 60_000;
const downloadTimeoutMs = 3_600_000;

/** Sends "refused" when the token is wrong, and "changed" after each action that succeeded. */
export const apiEvents = new EventTarget();

export class ApiError extends Error {
  /** @param {string} message @param {number} [status] None if no answer came. */
  constructor(message, status) {
    super(message);
    this.status = status;
  }
}

export const storedToken = () => sessionStorage.getItem(tokenKey);
export const storeToken = (/** @type {string} */ token) => sessionStorage.setItem(tokenKey, token);
export const forgetToken = () => sessionStorage.removeItem(tokenKey);

/** @param {string} room @param {string} [part] */
export const roomPath = (room, part) => `api/rooms/${encodeURIComponent(room)}${part ? `/${part}` : ""}`;

/** Leaves out what is empty. @param {string} path @param {Record<string, string | number | null | undefined>} query */
export function withQuery(path, query) {
  const given = Object.entries(query).filter(([, value]) => (value ?? "") !== "");
  const search = new URLSearchParams(given.map(([key, value]) => [key, String(value)]));
  return given.length === 0 ? path : `${path}?${search}`;
}

/**
 * Paths are relative, so that a proxy may serve the page under a prefix.
 * @param {string} method @param {string} path @param {number} timeoutMs @param {object} [body]
 */
async function request(method, path, timeoutMs, body) {
  const token = storedToken();
  if (token === null) throw new ApiError("you are signed out", 401);
  let response, content;
  try {
    response = await fetch(path, {
      method,
      headers: { Authorization: `Bearer ${token}`, ...(body && { "Content-Type": "application/json" }) },
      body: body && JSON.stringify(body),
      signal: AbortSignal.timeout(timeoutMs),
    });
    content = await response.blob();
  } catch {
    throw new ApiError("the server does not answer");
  }
  if (response.ok) return content;

  // A proxy's error is not JSON.
  const message = content.type.startsWith("application/json")
    ? JSON.parse(await content.text()).error
    : `HTTP ${response.status} ${response.statusText}`;
  if (response.status === 401 && token === storedToken()) {
    forgetToken();
    apiEvents.dispatchEvent(new CustomEvent("refused", { detail: message }));
  }
  throw new ApiError(message, response.status);
}

export const getText = async (/** @type {string} */ path) => (await request("GET", path, readTimeoutMs)).text();
export const getJson = async (/** @type {string} */ path) => JSON.parse(await getText(path));
export const getFile = (/** @type {string} */ path) => request("GET", path, downloadTimeoutMs);

/** @param {"POST" | "PATCH" | "DELETE"} method @param {string} path @param {object} [body] */
export async function send(method, path, body) {
  const answer = await request(method, path, actionTimeoutMs, body);
  apiEvents.dispatchEvent(new Event("changed"));
  return JSON.parse(await answer.text());
}
