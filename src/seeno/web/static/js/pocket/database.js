// The pocket site's IndexedDB. Its names and shapes are a released format: see docs/pocket.md.

/** A table or a pad. `text` is null once it is deleted. @typedef {{key: string, text: string | null, revision: number}} Row */
/** A copy of one value of `core/storage.js`. @typedef {{name: string, value: unknown, at: number}} Copy */

const NAME = "seeno";
const VERSION = 1;

/** @type {{opening: Promise<IDBDatabase> | null}} */
const connection = { opening: null };

function open() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open(NAME, VERSION);
    request.onupgradeneeded = () => {
      const rows = request.result.createObjectStore("rows", { keyPath: "key" });
      rows.createIndex("revision", "revision");
      request.result.createObjectStore("copies", { keyPath: "name" });
    };
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      const database = request.result;
      database.onversionchange = database.onclose = () => {
        database.close();
        connection.opening = null;
      };
      resolve(database);
    };
  });
}

/**
 * Read, decide and write in one transaction, which no other tab can come between. It resolves
 * once that is on disk.
 * @template T
 * @param {"rows" | "copies"} name
 * @param {(store: IDBObjectStore) => IDBRequest} read
 * @param {(found: any, store: IDBObjectStore) => T} act
 * @returns {Promise<T>}
 */
export async function transact(name, read, act) {
  try {
    connection.opening ??= open();
    const database = await connection.opening;
    const transaction = database.transaction(name, "readwrite", { durability: "strict" });
    const store = transaction.objectStore(name);
    return await new Promise((resolve, reject) => {
      transaction.onabort = () => reject(transaction.error ?? new DOMException("", "AbortError"));
      const request = read(store);
      request.onsuccess = () => {
        try {
          const outcome = act(request.result, store);
          transaction.oncomplete = () => resolve(outcome);
        } catch (error) {
          reject(error);
          transaction.abort();
        }
      };
    });
  } catch (error) {
    // Safari drops a connection while the page is in the background, without saying so.
    connection.opening?.then((database) => database.close()).catch(() => null);
    connection.opening = null;
    throw error;
  }
}
