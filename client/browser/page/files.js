// Keeps the client's files between visits. Each is stored by itself, so two tabs do not undo each other's.

/** @typedef {import("./client.js").Client["FS"]} FileSystem */

/** @template Result @param {IDBRequest<Result>} request @returns {Promise<Result>} */
function resultOf(request) {
  return new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export class Files {
  /** @type {IDBDatabase | null} */
  #database = null;
  /** @type {FileSystem | null} */
  #memory = null;
  /** @type {{path: string, bytes: Uint8Array}[]} */
  #stored = [];
  /** @type {Set<string>} */
  #kept = new Set();

  /** A browser that allows no storage gets files that last for this visit. @param {string} name */
  static async open(name) {
    const files = new Files();
    try {
      const opening = indexedDB.open(name);
      opening.onupgradeneeded = () => opening.result.createObjectStore("files", { keyPath: "path" });
      files.#database = await resultOf(opening);
      files.#stored = await resultOf(files.#database.transaction("files").objectStore("files").getAll());
    } catch (error) {
      files.#giveUp(error);
    }
    return files;
  }

  /** @param {unknown} error */
  #giveUp(error) {
    console.warn(`Nothing can be kept between visits: ${error}`);
    this.#database = null;
  }

  /** @param {FileSystem} memory */
  restore(memory) {
    this.#memory = memory;
    for (const { path, bytes } of this.#stored.splice(0)) {
      memory.mkdirTree(path.slice(0, path.lastIndexOf("/")));
      memory.writeFile(path, bytes);
      this.#kept.add(path);
    }
  }

  /** Also forgets those that the client has removed, such as old maps. @param {string} path */
  keep(path) {
    if (!this.#database || !this.#memory) return;
    let transaction;
    try {
      transaction = this.#database.transaction("files", "readwrite");
    } catch (error) {
      this.#giveUp(error);
      return;
    }
    transaction.onabort = () => console.warn(`${path} cannot be kept: ${transaction.error}`);
    const store = transaction.objectStore("files");
    store.put({ path, bytes: this.#memory.readFile(path) });
    this.#kept.add(path);
    // A browser may otherwise clear the player's key when its disk fills up. Only a secure page can ask.
    if (path.endsWith("/player.key")) navigator.storage?.persist?.();
    for (const known of this.#kept) {
      if (this.#memory.analyzePath(known).exists) continue;
      store.delete(known);
      this.#kept.delete(known);
    }
    transaction.commit();
  }
}
