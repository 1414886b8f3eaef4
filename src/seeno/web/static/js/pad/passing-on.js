// A pad leaves this page as a link or as a record.

import { api, download, saveFile } from "../core/api.js";
import { button, shareLink } from "../core/controls.js";
import { h } from "../core/dom.js";
import { attempt, openDialog } from "../core/page.js";
import { handOver, prefs } from "../core/storage.js";
import { t } from "../core/text.js";
import { linesOf } from "./entries.js";
import { outbox, pad, padPath, session } from "./session.js";

export async function openShare() {
  const invite = await attempt(() => api(padPath("/invite")));
  if (!invite) return;
  const picture = { src: padPath("/qr.svg"), width: 200, height: 200 };
  openDialog(
    () => t("pad.share"),
    () => [
      h("p", null, t("pad.share_follow")),
      invite.reachable
        ? h("img.pad-qr", { ...picture, alt: t("pad.qr") })
        : h("p.caution", null, t("pad.share_local")),
      shareLink(invite.url),
      pad().keeper &&
        h(
          "details",
          null,
          h("summary", null, t("pad.share_write")),
          h(
            "div.stack",
            null,
            h("p.muted", null, t("pad.share_write_about")),
            shareLink(`${invite.url}#key=${session.token}`),
          ),
        ),
    ],
  );
}

export function openRecord() {
  const name = `seeno-${pad().game}-${session.code}`;
  /** @param {(record: object) => unknown} use */
  const withRecord = (use) => () =>
    attempt(async () => use(await api(padPath("/record"), { token: session.token })));
  /** @param {object} record */
  const saveJson = (record) =>
    saveFile(`${name}.json`, new Blob([JSON.stringify(record)], { type: "application/json" }));
  /** @param {string} format */
  const saveSheet = (format) =>
    withRecord((body) =>
      download(`${name}.${format}`, `api/export?format=${format}&language=${prefs().language}`, {
        body,
      }),
    );
  const saving = { icon: /** @type {const} */ ("download") };
  openDialog(
    () => t("pad.record"),
    () => [
      (pad().flagged > 0 || outbox().length > 0) && h("p.caution", null, t("pad.record_partial")),
      h(
        "div.actions",
        null,
        button("Excel (xlsx)", saveSheet("xlsx"), saving),
        button("CSV", saveSheet("csv"), saving),
        button("JSON", withRecord(saveJson), saving),
      ),
      linesOf(pad()).some(({ entry }) => entry.kind === "turn") &&
        h(
          "div.actions",
          null,
          button(
            t("pad.step_through"),
            withRecord((record) => handOver("open", record)),
            { icon: "play" },
          ),
          button(
            t("pad.review"),
            withRecord((record) => handOver("review", record)),
            { icon: "bulb" },
          ),
        ),
    ],
  );
}
