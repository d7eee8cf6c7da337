// The player's files in the browser: one IndexedDB record for each, so that tabs never overwrite
// what they did not mean to. src/game/platform/web/store.rs calls what is exported here.
//
// A tab that is closing cannot wait for IndexedDB. It leaves its board in localStorage, which
// answers at once, and the next visit finds it there as a file like any other.

/** The preview of a pull request shares the site's origin, but must leave its files alone. */
const NAME = `vivarium${/\/pr-preview\/[^/]+/.exec(location.pathname)?.[0] ?? ""}`;
const RESCUE_PREFIX = `${NAME}:`;

/** @type {BroadcastChannel | undefined} */
let otherTabs;

/** Calls `onChange` whenever another tab stores or removes a scene or a rule file. */
export function followOtherTabs(/** @type {() => void} */ onChange) {
  otherTabs = Object.assign(new BroadcastChannel(NAME), { onmessage: onChange });
}

function tellOtherTabs(/** @type {string} */ changedKey) {
  if (/^(scenes|rules)\//.test(changedKey)) otherTabs?.postMessage(null);
}

/** @type {Promise<IDBDatabase> | undefined} */
let connection;

/** @returns {Promise<IDBDatabase>} */
function connect() {
  connection ??= new Promise((resolve, reject) => {
    const request = indexedDB.open(NAME, 1);
    request.onupgradeneeded = () => request.result.createObjectStore("files");
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      const database = request.result;
      database.onclose = database.onversionchange = () => {
        database.close();
        connection = undefined;
      };
      resolve(database);
    };
  });
  return connection.catch((/** @type {Error} */ error) => {
    connection = undefined;
    throw error.name === "QuotaExceededError" ? error : new DOMException("", "SecurityError");
  });
}

/**
 * Makes one request, and gives its result once it is committed.
 *
 * @template T
 * @param {IDBTransactionMode} mode
 * @param {(files: IDBObjectStore) => IDBRequest<T>} ask
 * @returns {Promise<T>}
 */
async function transact(mode, ask) {
  const transaction = (await connect()).transaction("files", mode);
  const request = ask(transaction.objectStore("files"));
  return new Promise((resolve, reject) => {
    transaction.oncomplete = () => resolve(request.result);
    transaction.onabort = () => reject(transaction.error ?? new Error("the request was aborted"));
  });
}

/** @returns {Promise<Uint8Array | undefined>} */
export async function read(/** @type {string} */ key) {
  const rescued = rescues()?.getItem(RESCUE_PREFIX + key);
  if (rescued) return new TextEncoder().encode(rescued);
  return transact("readonly", (files) => files.get(key));
}

// The bytes are a view of the game's memory, valid only during the call, so each writer copies them.

export async function write(/** @type {string} */ key, /** @type {Uint8Array} */ bytes) {
  const copy = bytes.slice();
  await transact("readwrite", (files) => files.put(copy, key));
  if (key === "autosave.ron") dropOwnRescue();
  tellOtherTabs(key);
  askToPersist(key);
}

export async function create(/** @type {string} */ key, /** @type {Uint8Array} */ bytes) {
  const copy = bytes.slice();
  try {
    await transact("readwrite", (files) => files.add(copy, key));
    tellOtherTabs(key);
    askToPersist(key);
    return true;
  } catch (error) {
    if (error instanceof DOMException && error.name === "ConstraintError") return false;
    throw error;
  }
}

let hasAskedToPersist = false;

/**
 * Asks the browser not to clear the store when it runs short of space. Firefox puts the question to
 * the player, so there it waits until they save a scene. Other browsers decide in silence.
 */
function askToPersist(/** @type {string} */ writtenKey) {
  const wouldPrompt = navigator.userAgent.includes("Firefox");
  if (hasAskedToPersist || (wouldPrompt && !writtenKey.startsWith("scenes/"))) return;
  hasAskedToPersist = true;
  // A site without HTTPS has no `navigator.storage`.
  navigator.storage?.persist?.().catch(() => {});
}

export async function remove(/** @type {string} */ key) {
  rescues()?.removeItem(RESCUE_PREFIX + key);
  await transact("readwrite", (files) => files.delete(key));
  tellOtherTabs(key);
}

export async function list(/** @type {string} */ folder) {
  const range = IDBKeyRange.bound(`${folder}/`, `${folder}/\uffff`);
  const keys = await transact("readonly", (files) => files.getAllKeys(range));
  const rescued = Object.keys(rescues() ?? {})
    .filter((item) => item.startsWith(`${RESCUE_PREFIX}${folder}/`) && item !== ownRescue)
    .map((item) => item.slice(RESCUE_PREFIX.length));
  return [...keys, ...rescued];
}

/** @type {string | undefined} */
let ownRescue;

/** Stores a text file at once, in case this tab never writes its autosave. Says whether it did. */
export function rescue(/** @type {string} */ key, /** @type {Uint8Array} */ bytes) {
  dropOwnRescue();
  ownRescue = RESCUE_PREFIX + key;
  try {
    localStorage.setItem(ownRescue, new TextDecoder().decode(bytes));
    return true;
  } catch {
    return false;
  }
}

function dropOwnRescue() {
  if (ownRescue) rescues()?.removeItem(ownRescue);
  ownRescue = undefined;
}

function rescues() {
  try {
    return localStorage;
  } catch {
    return undefined;
  }
}
