import assert from "node:assert/strict";
import { test } from "node:test";
import { core } from "./page.js";

const { load, prefs, save, setPrefs } = await core("storage");
const { cleanCode } = await core("saved-tables");

test("a value is stored as JSON under the released name", () => {
  assert.equal(save("via", { url: "あ" }), true);
  assert.equal(localStorage.getItem("seeno.via"), '{"url":"あ"}');
  assert.deepEqual(load("via", null), { url: "あ" });
});

test("what is missing, damaged or null gives the fallback, and false does not", () => {
  localStorage.setItem("seeno.damaged", "{");
  save("nothing", null);
  save("off", false);
  const loaded = ["missing", "damaged", "nothing", "off"].map((name) => load(name, 7));
  assert.deepEqual(loaded, [7, 7, 7, false]);
});

test("where storage is forbidden a value lasts for the page, and save says so", () => {
  localStorage.forbidden = true;
  assert.equal(save("name", "Aki"), false);
  assert.equal(load("name", ""), "Aki");
  localStorage.forbidden = false;
  assert.equal(save("name", "Ben"), true);
  assert.equal(load("name", ""), "Ben");
});

test("only the settings that were changed are stored, so the rest follow the device", () => {
  setPrefs({ theme: "dark" });
  setPrefs({ sound: true });
  navigator.language = "ja-JP";
  assert.deepEqual(load("prefs", null), { theme: "dark", sound: true });
  assert.deepEqual([prefs().language, prefs().theme], ["ja", "dark"]);
});

test("a table's code is found in what people type or paste", () => {
  const typed = [
    " abc-de ",
    "ａｂｃー　ｄｅ",
    "http://192.168.0.2:8765/t/ABCDE?tv",
    "Join us: https://example.org/club/t/abcde, at eight!",
  ];
  for (const text of typed) assert.equal(cleanCode(text), "ABCDE", text);
});
