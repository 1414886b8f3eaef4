import assert from "node:assert/strict";
import { test } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { core } from "./page.js";

const { request } = await core("api");
const { endVisit, later, listen, onLeave, pause, whileHere } = await core("visit");

/** What a page gets to hear, of everything that it can wait for. */
async function heardBy(isLeft) {
  const heard = [];
  const target = new EventTarget();
  globalThis.fetch = async () => Response.json("answer");
  listen(target, "ping", () => heard.push("event"));
  later(() => heard.push("timer"), 1);
  pause(1).then(() => heard.push("pause"));
  request("GET api/server").then((answer) => heard.push(answer));
  whileHere(Promise.reject("refusal")).catch((error) => heard.push(error));
  onLeave(() => heard.push("left"));
  if (isLeft) endVisit();
  target.dispatchEvent(new Event("ping"));
  await sleep(50);
  return heard.sort();
}

test("a page that was left hears nothing more, and the next one hears everything", async () => {
  assert.deepEqual(await heardBy(true), ["left"]);
  assert.deepEqual(await heardBy(false), ["answer", "event", "pause", "refusal", "timer"]);
});
