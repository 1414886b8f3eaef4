import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";

import { phraseOf, readPhrase } from "../../src/seeno/web/static/js/you/phrase.js";
import { WORDS } from "../../src/seeno/web/static/js/you/words.js";

const KEY = "00ff107f80a5c301";

test("the words are those that people have written down", () => {
  assert.equal(new Set([...WORDS.en, ...WORDS.ja]).size, 512);
  assert.equal(
    createHash("sha256").update(JSON.stringify(WORDS)).digest("hex").slice(0, 16),
    "31623429c4c01025",
  );
});

test("every byte comes back from its word in either language", () => {
  for (let byte = 0; byte < 256; byte += 1) {
    const key = byte.toString(16).padStart(2, "0").repeat(8);
    assert.deepEqual(readPhrase(phraseOf(key, "en").join(" ")), { key });
    assert.deepEqual(readPhrase(phraseOf(key, "ja").join("")), { key });
  }
});

test("a phrase is read as people type it", () => {
  const numbered = phraseOf(KEY, "en").map((word, at) => `${at + 1}. ${word.toUpperCase()}`);
  const katakana = phraseOf(KEY, "ja")
    .join("、　")
    .replace(/[ぁ-ゖ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) + 0x60));
  for (const typed of [
    numbered.join("\n"),
    katakana,
    katakana.normalize("NFD"),
    `x/you#key=${KEY}`,
  ]) {
    assert.deepEqual(readPhrase(typed), { key: KEY });
  }
});

test("a wrong phrase says what is wrong with it", () => {
  assert.deepEqual(readPhrase("acorn aple"), { unknown: "aple" });
  assert.deepEqual(readPhrase("林檎"), { unknown: "林檎" });
  assert.deepEqual(readPhrase(phraseOf(KEY, "ja").slice(1).join(" ")), { count: 7 });
});
