"""All that the pocket site keeps in a browser, read and written without Seeno's own code."""

_READ = """async () => {
  const done = (asked) => new Promise((resolve) => (asked.onsuccess = () => resolve(asked.result)));
  const database = await done(indexedDB.open("seeno"));
  const all = (name) => done(database.transaction(name).objectStore(name).getAll());
  const found = { rows: await all("rows"), copies: await all("copies") };
  database.close();
  return { ...found, local: { ...localStorage } };
}"""
_WRITE = """async ({ rows, copies, local }) => {
  Object.assign(localStorage, local);
  const request = indexedDB.open("seeno", 1);
  request.onupgradeneeded = () => {
    const rowStore = request.result.createObjectStore("rows", { keyPath: "key" });
    rowStore.createIndex("revision", "revision");
    for (const row of rows) rowStore.put(row);
    const copyStore = request.result.createObjectStore("copies", { keyPath: "name" });
    for (const copy of copies) copyStore.put(copy);
  };
  await new Promise((resolve) => (request.onsuccess = resolve));
  request.result.close();
}"""
_STORE_JUNK = """(size) => new Promise((resolve) => {
  const request = indexedDB.open("junk");
  request.onupgradeneeded = () => request.result.createObjectStore("junk");
  request.onsuccess = () => {
    const transaction = request.result.transaction("junk", "readwrite");
    transaction.objectStore("junk").put(new Uint8Array(size).map(() => Math.random() * 256), 0);
    transaction.oncomplete = transaction.onabort = () => resolve(transaction.error?.name);
  };
})"""


def try_to_store(page, size):
    """The name of the error, if that many bytes are refused."""
    return page.evaluate(_STORE_JUNK, size)


def stored(page):
    return page.evaluate(_READ)


def store_as_first_released(page, kept):
    page.evaluate(_WRITE, kept)
