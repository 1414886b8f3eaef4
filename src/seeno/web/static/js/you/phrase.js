// A player's key as words to write down, and back from words as people type them.

import { WORDS } from "./words.js";

export const PHRASE_LENGTH = 8;
const KATAKANA_TO_HIRAGANA = -0x60;

/** @param {string} key @param {keyof typeof WORDS} language */
export function phraseOf(key, language) {
  return (key.match(/../g) ?? []).map((byte) => WORDS[language][Number.parseInt(byte, 16)]);
}

/**
 * Either language is read, and so is the link of the QR code. Numbers and punctuation are passed over.
 * @param {string} typed
 * @returns {{key?: string, unknown?: string, count?: number}} The key, or what is wrong.
 */
export function readPhrase(typed) {
  const linked = typed.match(/#key=([0-9a-f]+)/)?.[1];
  if (linked) return { key: linked };
  const plain = typed
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[ァ-ヶ]/g, (kana) => String.fromCharCode(kana.charCodeAt(0) + KATAKANA_TO_HIRAGANA));
  const words = plain.match(/[a-z]+|[ぁ-ゖ]{1,3}|\p{L}+/gu) ?? [];
  const bytes = words.map((word) => Math.max(WORDS.en.indexOf(word), WORDS.ja.indexOf(word)));
  if (bytes.includes(-1)) return { unknown: words[bytes.indexOf(-1)] };
  if (bytes.length !== PHRASE_LENGTH) return { count: bytes.length };
  return { key: bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("") };
}
