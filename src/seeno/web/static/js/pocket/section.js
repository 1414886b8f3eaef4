// The front page's part about this device: whether it works offline, and keeping its games safe.

import { button, fileButton, problem } from "../core/controls.js";
import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { attempt, changePrefs, openDialog, redraw } from "../core/page.js";
import { restoredWords } from "../core/player-backup.js";
import { prefs } from "../core/storage.js";
import { t } from "../core/text.js";
import { whileHere } from "../core/visit.js";
import { backUp, restore } from "./backup.js";
import { askToKeep, install } from "./home-screen.js";
import { update } from "./offline.js";
import { status } from "./status.js";

export function pocketSection() {
  const { offline, installable } = status;
  return h(
    "section.panel.stack.pocket",
    null,
    h("h2", null, t("pocket.on_this_device")),
    h(
      "p.offline",
      { class: offline },
      offline === "ready" && icon("check"),
      t(`pocket.offline_${offline}`),
    ),
    updateOffer(),
    h(
      "div.actions",
      null,
      installable && button(t("pocket.install"), install, { icon: "phone" }),
      button(t("pocket.keep_safe"), openKeeping, { icon: "download" }),
    ),
    h("a.muted", { href: "licences.txt" }, t("pocket.licences")),
  );
}

function updateOffer() {
  return (
    status.update &&
    h(
      "div.stack",
      null,
      h("p", { role: "status" }, t(`pocket.update_${status.update}`)),
      h("div.actions", null, button(t("pocket.update"), update, { class: "primary" })),
    )
  );
}

function openKeeping() {
  /** @type {{news: string | null, refusal: string | null}} */
  const told = { news: null, refusal: null };
  /** @param {string | null} news @param {() => Promise<unknown>} action */
  const run = (news, action) => {
    Object.assign(told, { news, refusal: null });
    redraw();
    return attempt(action, (refusal) => Object.assign(told, { news: null, refusal }));
  };
  /** @param {File} file */
  const read = (file) =>
    run(t("pocket.restoring"), async () => {
      const restored = await whileHere(restore(file));
      await changePrefs({ language: prefs().language });
      told.news = summary(restored);
    });
  askToKeep();
  openDialog(
    () => t("pocket.keep_safe"),
    () => [
      h("p", null, t("pocket.only_here"), " ", t(status.kept ? "pocket.kept" : "pocket.not_kept")),
      h("p", null, t("pocket.about_backup")),
      h(
        "div.actions",
        null,
        button(t("pocket.back_up"), () => run(null, backUp), {
          class: "primary",
          icon: "download",
        }),
        fileButton(t("pocket.restore"), read),
      ),
      h("p", { role: "status", hidden: !told.news }, told.news),
      problem(told.refusal),
      h("h3", null, t("pocket.home_screen")),
      h("p", null, t("pocket.on_iphone")),
      h("p", null, t("pocket.on_android")),
    ],
  );
}

/** @param {Awaited<ReturnType<typeof restore>>} restored */
function summary({ added, known, damaged, copies, progress }) {
  const counts = { added, known, copied: Object.keys(copies).length, damaged };
  const parts = Object.entries(counts).filter(([, n]) => n > 0);
  return [
    t("pocket.restored"),
    ...parts.map(([what, n]) => t(`pocket.restored_${what}`, { n })),
    ...restoredWords(progress),
  ].join(" ");
}
