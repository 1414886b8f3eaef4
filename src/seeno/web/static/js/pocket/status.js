// How far the site is with getting ready, and the strip on every page that says so.

import { draw, h } from "../core/dom.js";
import { t } from "../core/text.js";

/**
 * @typedef {object} Status
 * @property {"checking" | "downloading" | "broken" | "ready" | "full" | "refused" | "insecure"} offline
 * @property {number} share Of the download, from 0 to 1.
 * @property {boolean} started Python has.
 * @property {boolean} needed A page has asked Python for something.
 * @property {import("./worker.js").Trouble} [trouble] Why the bots cannot move.
 * @property {"ready" | "other_tabs"} [update]
 * @property {boolean} [installable]
 * @property {boolean} [kept] The browser has agreed not to clear the storage by itself.
 */

/** @type {Status} */
export const status = { offline: "checking", share: 0, started: false, needed: false };
export const statusChanges = new EventTarget();

/** @param {Partial<Status>} changes */
export function setStatus(changes) {
  const before = JSON.stringify(status);
  Object.assign(status, changes);
  if (JSON.stringify(status) === before) return;
  document.documentElement.dataset.offline = status.offline;
  document.documentElement.dataset.python = status.started ? "started" : "starting";
  statusChanges.dispatchEvent(new Event("change"));
}

export function showStatus() {
  const strip = h("div.pocket-strip");
  const show = () => draw(strip, stripContent());
  statusChanges.addEventListener("change", show);
  addEventListener("seeno:language", show);
  document.body.append(strip);
  show();
}

function stripContent() {
  const { offline, share, started, needed, trouble } = status;
  if (trouble) return h("p.trouble.unsaved", { role: "alert" }, t(`pocket.${trouble}`));
  if (offline === "broken") return h("p.trouble", { role: "alert" }, t("pocket.broken"));
  if (offline === "downloading") {
    const words = t("pocket.downloading", { percent: Math.floor(100 * share) });
    return [h("progress", { value: share, "aria-label": words }), h("p", null, words)];
  }
  const words = t("pocket.starting");
  return (
    needed &&
    !started && [h("progress", { "aria-label": words }), h("p", { role: "status" }, words)]
  );
}
