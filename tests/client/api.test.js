import assert from "node:assert/strict";
import { test } from "node:test";
import { core, speak } from "./page.js";

await speak("ja");
const { fetchRoute, request } = await core("api");
const { t } = await core("text");

const ok = () => Response.json({ fine: true });
const status = (code) => () => new Response(code === 204 ? null : "<html>", { status: code });
const lost = () => Promise.reject(new TypeError("Failed to fetch"));

/** The server gives these answers in turn. Returns the requests, as they come. */
function answering(...answers) {
  const requests = [];
  globalThis.fetch = async (url, init) => {
    requests.push({ url, ...init });
    return answers.shift()(init);
  };
  return requests;
}

/** For each body after the first, whether it was sent with the same key as the one before. */
async function sameKeys(answers, bodies) {
  const requests = answering(...answers);
  for (const body of bodies) await request("POST api/tables", { body }).catch(() => null);
  const keys = requests.map(({ headers }) => headers["Idempotency-Key"]);
  for (const key of keys) assert.match(key, /^[0-9a-f]{32}$/);
  return keys.slice(1).map((key, index) => key === keys[index]);
}

test("a route's places are filled and escaped, and the reader's language goes along", async () => {
  const requests = answering(ok);
  const call = { path: { code: "A/B?" }, query: new URLSearchParams({ n: "あ" }), token: "key" };
  assert.deepEqual(await request("GET api/tables/{code}/history", call), { fine: true });
  const [{ url, method, headers }] = requests;
  assert.deepEqual([method, url], ["GET", "api/tables/A%2FB%3F/history?n=%E3%81%82"]);
  assert.deepEqual([headers.Authorization, headers["Accept-Language"]], ["Bearer key", "ja"]);
  assert.equal("Idempotency-Key" in headers, false);
});

test("a file is sent as it is, and a response can be left unread", async () => {
  const requests = answering(ok);
  const body = new Blob(["a,b"]);
  const response = await fetchRoute("POST api/import", { body, query: new URLSearchParams() });
  assert.equal(response.bodyUsed, false);
  assert.deepEqual([requests[0].url, requests[0].body === body], ["api/import", true]);
  assert.equal(requests[0].headers["Content-Type"], "application/octet-stream");
});

test("no content is null", async () => {
  answering(status(204));
  assert.equal(await request("GET api/server"), null);
});

test("a request keeps its key until it is known to have been answered", async () => {
  const answers = [lost, status(502), ok, status(409), ok];
  assert.deepEqual(await sameKeys(answers, Array(5).fill({ n: 1 })), [true, true, false, false]);
});

test("another request gets another key", async () => {
  assert.deepEqual(await sameKeys([lost, ok], [{ n: 2 }, { n: 3 }]), [false]);
});

test("a refusal keeps the server's code, words and whole answer", async () => {
  const answer = { error: "table_full", message: "満席です。", more: 1 };
  answering(() => Response.json(answer, { status: 409 }));
  const expected = { code: "table_full", message: "満席です。", status: 409, answer };
  await assert.rejects(request("GET api/server"), expected);
});

test("a proxy's page, a lost network and a silent server are put in words", async () => {
  const silent = ({ signal }) => new Promise((_, fail) => signal.addEventListener("abort", fail));
  answering(status(413), status(502), lost, silent);
  await assert.rejects(request("GET api/server"), { status: 413, message: t("ui.too_large") });
  for (let times = 0; times < 3; times++) {
    const expected = { code: "unreachable", status: 0, message: t("ui.unreachable") };
    await assert.rejects(request("GET api/server", { patience: 1 }), expected);
  }
});
