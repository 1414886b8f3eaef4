// Sentences for young readers. The table's own sentences carry no furigana, so it is added here.

import { h } from "../core/dom.js";
import { ruby } from "../core/text.js";

/** The table's words with kanji beyond the second school year. @type {Record<string, string>} */
const READINGS = {
  中央: "ちゅうおう",
  得点: "とくてん",
  最後: "さいご",
  最高: "さいこう",
  未確認: "みかくにん",
  説明書: "せつめいしょ",
  版: "ばん",
  確: "たし",
  列: "れつ",
  枚: "まい",
  次: "つぎ",
  取: "と",
  持: "も",
  越: "こ",
  残: "のこ",
  置: "お",
  捨: "す",
  勝: "か",
  決: "き",
  使: "つか",
};
const HARD_WORD = new RegExp(`(${Object.keys(READINGS).join("|")})`);

/** A message with furigana. @param {import("../core/text.js").Message} message */
export function words({ key, params }) {
  return ruby(key, params).map((part) => (typeof part === "string" ? withReadings(part) : part));
}

/** @param {string} text */
function withReadings(text) {
  return text
    .split(HARD_WORD)
    .map((part, index) =>
      index % 2 ? h("ruby", null, part, h("rt", null, READINGS[part])) : part,
    );
}
