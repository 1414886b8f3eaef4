// Looking after a player: their key, sharing, the backup file, their name, and deleting them.

import { fetchRoute, request } from "../core/api.js";
import { button, field, form, problem, shareLink } from "../core/controls.js";
import { h } from "../core/dom.js";
import { facts } from "../core/facts.js";
import { attempt, confirmFirst, openDialog } from "../core/page.js";
import { choosePlayer, forgetPlayer, playerNamed } from "../core/players.js";
import { saveFile } from "../core/save-file.js";
import { prefs } from "../core/storage.js";
import { t } from "../core/text.js";
import { Arrival } from "./arrival.js";
import { phraseOf } from "./phrase.js";

/** @typedef {import("../core/players.js").Player} Player */

const BACKUP_MS = 120_000;

/** @param {Player} player @param {(news?: string) => unknown} changed */
export function keepingPanel(player, changed) {
  const forget = () =>
    confirmFirst(t("you.forget_question", { name: player.name }), t("you.forget"), () => {
      forgetPlayer(player);
      return changed();
    });
  const erase = () =>
    confirmFirst(t("you.delete_question", { name: player.name }), t("you.delete"), () =>
      attempt(async () => {
        await request("DELETE api/player", { token: player.key }, () => forgetPlayer(player));
        await changed(t("you.deleted", { name: player.name }));
      }),
    );
  return h(
    "section.panel",
    null,
    h("h2", null, t("you.keeping")),
    h("p.muted", null, t("you.about_keeping")),
    h(
      "div.keeping",
      null,
      !facts.pocket && [
        button(t("you.other_device"), () => attempt(() => openKey(player)), { icon: "phone" }),
        button(t("you.share"), () => attempt(() => openSharing(player)), { icon: "link" }),
      ],
      button(t("you.file"), () => openFiles(player, changed), { icon: "download" }),
      button(t("you.rename"), () => openRenaming(player, changed), { icon: "pencil" }),
      !facts.pocket && button(t("you.forget"), forget, { icon: "close" }),
      button(t("you.delete"), erase, { icon: "trash" }),
    ),
  );
}

/** @param {Player} player */
async function openKey({ key, name }) {
  const { reachable, qr } = await request("GET api/player/links", { token: key });
  const src = `data:image/svg+xml,${encodeURIComponent(qr)}`;
  openDialog(
    () => t("you.other_device"),
    () => [
      h("p.caution", null, t("you.key_is_secret", { name })),
      h("p", null, t(reachable ? "you.scan" : "you.not_reachable")),
      reachable && h("img.key-qr", { src, alt: t("you.qr"), width: 180, height: 180 }),
      h("h3", null, t("you.phrase")),
      h("p", null, t("you.about_phrase")),
      h(
        "ol.phrase",
        null,
        phraseOf(key, prefs().language).map((word) => h("li", null, word)),
      ),
    ],
  );
}

/** @param {Player} player */
async function openSharing({ key: token }) {
  const { site, reachable } = await request("GET api/player/links", { token });
  let { share } = await request("GET api/player", { token });
  /** @param {boolean} shared */
  const set = (shared) =>
    attempt(async () => {
      ({ share } = await request("POST api/player", { token, body: { shared } }));
    });
  openDialog(
    () => t("you.share"),
    () => [
      h("p", null, t("you.about_sharing")),
      share
        ? [
            shareLink(`${site}/you?shared=${share}`),
            !reachable && h("p.muted", null, t("you.not_reachable")),
            button(t("you.stop_sharing"), () => set(false), { key: "stop" }),
          ]
        : button(t("you.make_link"), () => set(true), { class: "primary", key: "begin" }),
    ],
  );
}

/** @param {Player} player @param {(news?: string) => unknown} changed */
function openFiles({ key }, changed) {
  const save = async () => {
    const answer = await fetchRoute("GET api/player/backup", { token: key, patience: BACKUP_MS });
    await saveFile("seeno-backup-player.json", await answer.blob());
  };
  const arrival = new Arrival((news) => {
    close();
    return changed(news);
  });
  const close = openDialog(
    () => t("you.file"),
    () => [
      h("p", null, t("you.about_file")),
      button(t("you.save"), () => attempt(save), { class: "primary", icon: "download" }),
      arrival.fileChooser(),
    ],
  );
}

/** @param {Player} player @param {() => unknown} changed */
function openRenaming(player, changed) {
  /** @type {string | null} */
  let refusal = null;
  /** @param {string} message */
  const refuse = (message) => {
    refusal = message;
  };
  /** @param {string} typed */
  const rename = async (typed) => {
    const namesake = playerNamed(typed);
    if (namesake && namesake.key !== player.key) return refuse(t("you.name_taken", namesake));
    const call = { token: player.key, body: { name: typed } };
    await request("POST api/player", call, ({ name }) => choosePlayer({ key: player.key, name }));
    close();
    await changed();
  };
  const close = openDialog(
    () => t("you.rename"),
    () =>
      form(
        ({ name }) => attempt(() => rename(name), refuse),
        { class: "stack" },
        field(t("you.your_name"), { name: "name", required: true, value: player.name }),
        problem(refusal),
        h("button.button.primary", { type: "submit" }, t("you.rename")),
      ),
  );
}
