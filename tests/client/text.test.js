import assert from "node:assert/strict";
import { test } from "node:test";
import { core, given, speak } from "./page.js";

const { ruby, say, signed, t } = await core("text");
const { h } = await core("dom");

for (const language of ["en", "ja"]) {
  test(`sentences read as the server words them, in ${language}`, async () => {
    await speak(language);
    assert.equal(document.documentElement.lang, language);
    for (const sentence of given.sentences) assert.equal(say(sentence.message), sentence[language]);
  });
}

test("furigana are drawn by ruby and left out by t", async () => {
  given.words.ja.ui.example = "{name}の[牛|うし]です";
  await speak("en"); // Words are fetched again only for another language.
  await speak("ja");
  assert.equal(t("ui.example", { name: "[a|b]" }), "[a|b]の牛です");
  const drawn = h("p", null, ruby("ui.example", { name: "<b>" }));
  assert.equal(drawn.innerHTML, "&lt;b&gt;の<ruby>牛<rt>うし</rt></ruby>です");
});

test("a missing message is reported, and shown as its key", (context) => {
  const reported = context.mock.method(console, "error", () => {});
  assert.equal(t("ui.no_such"), "ui.no_such");
  assert.equal(reported.mock.callCount(), 1);
});

test("points carry their sign, and zero has none", () => {
  assert.deepEqual([6, -3, 0].map(signed), ["+6", "−3", "0"]);
});
