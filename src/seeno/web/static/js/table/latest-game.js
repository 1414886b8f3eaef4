// The newest game in a run of rematches. While it is followed, this device's seats there are online.

import { goTo } from "../core/address.js";
import { button, iconButton, linkButton } from "../core/controls.js";
import { h } from "../core/dom.js";
import { redraw } from "../core/page.js";
import { savedKeys, savedTables, saveKeys } from "../core/saved-tables.js";
import { t } from "../core/text.js";
import { onLeave } from "../core/visit.js";
import { Link } from "./link.js";

/** @import { TableSnapshot } from "../core/shapes.js" */
/** @typedef {import("../core/saved-tables.js").Key} Key */

export class LatestGame {
  code = "";
  /** Null until it is known. @type {TableSnapshot["status"] | "gone" | null} */
  status = null;
  /** @type {Key[]} */
  #keys = [];
  /** @type {Link[]} */
  #links = [];
  #onchange;

  /**
   * @param {string} code Where to start looking.
   * @param {Key[]} keys Those of the game before, which open the same seats at its rematch.
   * @param {() => void} onchange
   */
  constructor(code, keys, onchange) {
    this.#onchange = onchange;
    this.#follow(code, keys);
    onLeave(() => this.close());
  }

  close() {
    for (const link of this.#links) link.close();
  }

  /** @param {string} [query] */
  open(query = "") {
    const keys = this.#keys.map((key) => ({ ...key, resume: !key.screen }));
    if (keys.length) saveKeys(this.code, keys);
    goTo(`t/${this.code}${query}`);
  }

  /** How it stands, in a sentence. */
  words() {
    return this.status && t(`table.next_${this.status}`, { code: this.code });
  }

  /** @param {() => void} [open] */
  button(open = () => this.open()) {
    const look = { class: "primary" };
    if (this.status === "gone") return linkButton(t("table.own_table"), "./", look);
    if (this.status === "finished") return button(t("table.latest_result"), open, look);
    const seated = this.#keys.some((key) => !key.screen);
    const label = t(seated ? "table.join_rematch" : "table.watch_rematch");
    return this.status && button(label, open, { ...look, icon: "play" });
  }

  /** @param {string} code @param {Key[]} carried */
  #follow(code, carried) {
    const keys = [...carried, ...savedKeys(code)];
    this.code = code;
    this.#keys = [...new Map(keys.map((key) => [key.token, key])).values()];
    // To look at a paused game would set the bots playing this device's cards.
    const paused = savedTables()[code]?.paused;
    this.status = paused ? "playing" : null;
    if (paused) this.close();
    else this.#connect();
  }

  #connect() {
    this.close();
    const tokens = this.#keys.length ? this.#keys.map((key) => key.token) : [null];
    this.#links = tokens.map((token) => new Link(this.code, token, (link) => this.#heard(link)));
  }

  /** @param {Link} link */
  #heard({ table, trouble, token }) {
    const before = [this.code, this.status].join();
    if (trouble?.status === 401) {
      this.#keys = this.#keys.filter((key) => key.token !== token);
      this.#connect();
    } else if (trouble?.status === 404) this.status = "gone";
    else if (table?.next) this.#follow(table.next, this.#keys);
    else if (table) this.status = table.status;
    if (trouble || before !== [this.code, this.status].join()) this.#onchange();
  }
}

/**
 * For pages about a table, such as its review: the reader stays online there.
 * @param {string} code
 * @returns {() => HTMLElement | null} Draws the banner that tells of a rematch.
 */
export function stayAtTable(code) {
  if (!savedKeys(code).length) return () => null;
  const latest = new LatestGame(code, [], redraw);
  /** @type {string | null} */
  let dismissed = null;
  const dismiss = () => {
    dismissed = latest.words();
    redraw();
  };
  return () => {
    const isOn = latest.status === "lobby" || latest.status === "playing";
    if (latest.code === code || !isOn || latest.words() === dismissed) return null;
    return h(
      "div.banner",
      { role: "status" },
      h("p", null, latest.words()),
      latest.button(),
      iconButton("close", t("ui.close"), dismiss),
    );
  };
}
