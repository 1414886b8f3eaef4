// As much of a page as core/ needs. test_core.py writes what the server would have given it.

import { readFileSync } from "node:fs";
import { parseHTML } from "linkedom";

export const given = JSON.parse(readFileSync(process.env.SEENO_GIVEN, "utf8"));

/** Set `forbidden` to behave as a browser that allows no storage. */
class Storage {
  items = new Map();
  forbidden = false;
  getItem(key) {
    return this.#allowed().get(key) ?? null;
  }
  setItem(key, value) {
    this.#allowed().set(key, value);
  }
  removeItem(key) {
    this.#allowed().delete(key);
  }
  #allowed() {
    if (this.forbidden) throw new Error("SecurityError");
    return this.items;
  }
}

const { document, Node, Element } = parseHTML("<html><body><div id=facts></div></body></html>");
document.getElementById("facts").textContent = JSON.stringify(given.facts);
const BASE = "https://example.org/club/";
Object.defineProperty(document, "baseURI", { value: BASE });
const globals = {
  document,
  Node,
  Element,
  navigator: { language: "en-GB", userAgent: "" },
  addEventListener() {},
  window: { addEventListener() {} },
  location: Object.assign(new URL(BASE), { assign() {} }),
  localStorage: new Storage(),
  sessionStorage: new Storage(),
};
for (const [name, value] of Object.entries(globals)) {
  Object.defineProperty(globalThis, name, { value, configurable: true });
}

/** One of core's modules, which may only be loaded once the page is there. */
export function core(name) {
  return import(`../../src/seeno/web/static/js/core/${name}.js`);
}

export async function speak(language) {
  (await core("storage")).setPrefs({ language });
  globalThis.fetch = async () => Response.json(given.words[language]);
  await (await core("text")).loadText();
}
