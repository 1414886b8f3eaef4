// Keeps one whole version of the site on the device, and serves it. `seeno pocket` writes this to
// sw.js with its version filled in. A new version waits until no page uses the old one.

/** @typedef {{path: string, digest: string, type: string, download: string, bytes: number}} SiteFile */
/** `pages` has a pattern for each page's address, and its file. @typedef {{files: SiteFile[], pages: [string, string][]}} Contents */
/** @typedef {{version: string, done?: number, total?: number, stored?: boolean, failure?: "network" | "storage", otherTabs?: boolean}} Report */

const VERSION = "unbuilt";
const AT_ONCE = 6;

/** TypeScript is set up for pages, and does not know this scope. @type {any} */
const worker = self;
/** @type {string} */
const ROOT = worker.registration.scope;
const FAMILY = `seeno ${ROOT} `;
const CACHE = FAMILY + VERSION;
const CONTENTS = `${ROOT}${VERSION}/contents.json`;

/** @param {Omit<Report, "version">} report */
async function tellPages(report) {
  for (const page of await openPages()) page.postMessage({ version: VERSION, ...report });
}

/** @returns {Promise<any[]>} */
async function openPages() {
  const pages = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  return pages.filter((/** @type {{url: string}} */ page) => page.url.startsWith(ROOT));
}

/** Fetch whatever is missing. What an earlier try got is kept. */
async function storeSite() {
  try {
    const cache = await caches.open(CACHE);
    if (!(await cache.match(CONTENTS))) await cache.put(CONTENTS, await download(CONTENTS));
    const { files } = /** @type {Contents} */ (await contents());
    const held = new Set((await cache.keys()).map((request) => request.url));
    const missing = files.filter((file) => !held.has(ROOT + file.path));
    const tally = new Tally(sum(files), sum(files) - sum(missing));
    const fetchInTurn = async () => {
      for (let file = missing.pop(); file; file = missing.pop())
        await storeFile(cache, file, tally);
    };
    const outcomes = await Promise.allSettled(Array.from({ length: AT_ONCE }, fetchInTurn));
    for (const outcome of outcomes) if (outcome.status === "rejected") throw outcome.reason;
  } catch (error) {
    const noRoom = error instanceof DOMException && /Quota|Security|Unknown/.test(error.name);
    await tellPages({ failure: noRoom ? "storage" : "network" });
    throw error;
  }
}

/** @param {SiteFile[]} files */
function sum(files) {
  return files.reduce((total, file) => total + file.bytes, 0);
}

class Tally {
  percent = -1;

  /** @param {number} total @param {number} done */
  constructor(total, done) {
    this.total = total;
    this.done = done;
  }

  /** @param {number} bytes */
  add(bytes) {
    this.done += bytes;
    const percent = Math.floor((100 * this.done) / this.total);
    if (percent > this.percent) tellPages({ done: this.done, total: this.total });
    this.percent = percent;
  }
}

/** @param {Cache} cache @param {SiteFile} file @param {Tally} tally */
async function storeFile(cache, file, tally) {
  const content = (await fromOlderVersion(file, tally)) ?? (await fromHost(file, tally));
  await cache.put(
    ROOT + file.path,
    new Response(content, { headers: { "Content-Type": file.type } }),
  );
}

/** @param {SiteFile} file @param {Tally} tally */
async function fromOlderVersion(file, tally) {
  for (const name of await caches.keys()) {
    if (!name.startsWith(FAMILY)) continue;
    const url = ROOT + file.path.replace(VERSION, name.slice(FAMILY.length));
    const content = await (await caches.match(url, { cacheName: name }))?.blob();
    if (content && (await digest(content)) === file.digest) {
      tally.add(file.bytes);
      return content;
    }
  }
  return null;
}

/** @param {SiteFile} file @param {Tally} tally */
async function fromHost(file, tally) {
  const reader = (await download(ROOT + file.download)).body?.getReader();
  const parts = [];
  let counted = 0;
  for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
    parts.push(part.value);
    const bytes = Math.min(part.value.length, file.bytes - counted);
    counted += bytes;
    tally.add(bytes);
  }
  const content = await unpacked(new Blob(parts));
  // A portal's login page, a file cut short, or another version's.
  if ((await digest(content)) !== file.digest) throw new Error(`${file.download} is not as listed`);
  return content;
}

/** @param {string} url */
async function download(url) {
  const response = await fetch(url, { cache: "no-store" });
  if (!response.ok) throw new Error(`${url}: ${response.status}`);
  // The contents have no digest, so they must at least be JSON.
  if (url === CONTENTS) await response.clone().json();
  return response;
}

/** Some hosts have the browser unpack a .gz file, and some do not. @param {Blob} content */
async function unpacked(content) {
  const [first, second] = new Uint8Array(await content.slice(0, 2).arrayBuffer());
  if (first !== 0x1f || second !== 0x8b) return content;
  return new Response(content.stream().pipeThrough(new DecompressionStream("gzip"))).blob();
}

/** @param {Blob} content */
async function digest(content) {
  const bytes = new Uint8Array(await crypto.subtle.digest("SHA-256", await content.arrayBuffer()));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** @param {string} url */
function kept(url) {
  // With `ignoreSearch`, Chromium would go through the whole cache for each file.
  return caches.match(url.split("?")[0], { cacheName: CACHE });
}

/** @returns {Promise<Contents | undefined>} */
async function contents() {
  return (await kept(CONTENTS))?.json();
}

/** @param {string} url */
async function page(url) {
  const address = new URL(url).pathname.slice(new URL(ROOT).pathname.length);
  const [, file] =
    (await contents())?.pages.find(([pattern]) => RegExp(pattern).test(address)) ?? [];
  const html = file && (await (await kept(ROOT + file))?.text());
  if (!html) return kept(url);
  const based = html.replace(/<base href="[^"]*"/, () => `<base href="${ROOT}"`);
  return new Response(based, { headers: { "Content-Type": "text/html; charset=utf-8" } });
}

/** @param {Request} request */
async function serve(request) {
  const isPage = request.mode === "navigate";
  const found = await (isPage ? page(request.url) : kept(request.url)).catch(() => null);
  if (found) return found;
  // With no network, an address that nobody knows leads to the front page.
  const leadsHome = isPage && request.url !== ROOT;
  return fetch(request).catch(() => (leadsHome ? Response.redirect(ROOT) : Response.error()));
}

async function takeOver() {
  for (const name of await caches.keys()) {
    if (name.startsWith(FAMILY) && name !== CACHE) await caches.delete(name);
  }
  await worker.clients.claim();
}

/** @param {"check" | "update"} wish */
async function grant(wish) {
  if (wish === "check") {
    await storeSite();
    await worker.clients.claim();
    await tellPages({ stored: true });
  } else if ((await openPages()).length > 1) {
    await tellPages({ otherTabs: true });
  } else {
    await worker.skipWaiting();
  }
}

worker.oninstall = (/** @type {any} */ event) => event.waitUntil(storeSite());
worker.onactivate = (/** @type {any} */ event) => event.waitUntil(takeOver());
worker.onmessage = (/** @type {any} */ event) => event.waitUntil(grant(event.data));
worker.onfetch = (/** @type {any} */ event) => {
  if (event.request.url.startsWith(ROOT)) event.respondWith(serve(event.request));
};
