// Handing a file to the person: through the phone's share sheet if there is one, else as a download.

import { request } from "./api.js";
import { button } from "./controls.js";
import { h } from "./dom.js";
import { facts } from "./facts.js";
import { attempt, openDialog } from "./page.js";
import { t } from "./text.js";
import { whileHere } from "./visit.js";

// Android's web view, well-known apps, and whatever on an iPhone does not call itself Safari.
const INSIDE_AN_APP = /; wv\)| Line\/|FBA[NV]|Instagram|MicroMessenger|(iPhone|iPad)(?!.*Safari)/;

/** @param {string} name @param {Blob} content */
export async function saveFile(name, content) {
  // Browsers look the type up in a list, where it has no "; charset".
  const file = new File([content], name, { type: content.type.split(";")[0] });
  // A computer's share sheet has no way to save.
  const isPhone = matchMedia("(pointer: coarse)").matches;
  if (!isPhone || !navigator.canShare?.({ files: [file] })) return download(file);
  // The sheet opens only just after a tap, and the file may have taken longer than that to make.
  return navigator.userActivation?.isActive === false ? askForTap(file) : share(file);
}

/** @param {File} file */
async function share(file) {
  try {
    await whileHere(navigator.share({ files: [file] }));
  } catch (error) {
    const cancelled = error instanceof DOMException && error.name === "AbortError";
    // Chrome says that it can share any file, and then refuses most types.
    if (!cancelled) await download(file);
  }
}

/** @param {File} file */
function askForTap(file) {
  openDialog(
    () => t("ui.file_ready"),
    (close) => {
      const go = () => attempt(() => share(file).then(close));
      const props = { class: "primary", autofocus: true };
      return [
        h("p", null, file.name),
        button(t("ui.save_or_share"), go, { ...props, icon: "download" }),
      ];
    },
  );
}

/** @param {File} file */
async function download(file) {
  // A browser inside an app cannot save a `blob:` address, so the server lends the file a link.
  if (!facts.pocket && INSIDE_AN_APP.test(navigator.userAgent)) {
    const query = new URLSearchParams({ name: file.name });
    const { path } = await request("POST api/downloads", { query, body: file });
    // LINE passes a link with this query to the phone's own browser.
    return h("a", { href: `${path}?openExternalBrowser=1` }).click();
  }
  const href = URL.createObjectURL(file);
  h("a", { href, download: file.name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
