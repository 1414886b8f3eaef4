import assert from "node:assert/strict";
import { test } from "node:test";
import { core } from "./page.js";

const { handedOver, handOver, pageAt } = await core("address");

const scriptAt = (address) => pageAt(new URL(address, document.baseURI))?.script;

test("a page is found however a file host spells its address", () => {
  for (const address of ["./", "index.html", "?a=b#c"]) assert.equal(scriptAt(address), "home");
  for (const end of ["", "/", "/index.html", "/?watch"]) {
    const scripts = ["t/ABCDE", "t/ABCDE/replay", "how/geier"].map((path) => scriptAt(path + end));
    assert.deepEqual(scripts, ["table", "review", "how"]);
  }
});

test("other addresses are no pages", () => {
  const others = ["t/", "t/A/B", "papers", "../referee", "https://example.com/club/referee"];
  for (const address of others) assert.equal(scriptAt(address), undefined, address);
});

test("a record is handed to the next page once", (context) => {
  context.mock.timers.enable({ apis: ["setTimeout"] });
  handOver("open?from=pad", { game: "geier" });
  location.pathname += "open/";
  assert.deepEqual([handedOver(), handedOver()], ['{"game":"geier"}', null]);
});
