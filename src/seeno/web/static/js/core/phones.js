// Letting phones in: opening the home network, closing it, and which address the links name.

import { request } from "./api.js";
import { button, select } from "./controls.js";
import { h } from "./dom.js";
import { ownerHeaders } from "./owner.js";
import { attempt, confirmFirst } from "./page.js";
import { load, save } from "./storage.js";
import { loadText, t } from "./text.js";

/** @import { ServerStatus } from "./shapes.js" */

/** What the page's own server last said. @type {ServerStatus} */
let known = { owner: false, lan: false, invited: false, urls: [], adapters: {} };

export function server() {
  return known;
}

export async function loadServer() {
  const answer = await request("GET api/server", { headers: ownerHeaders() });
  if (answer.owner || Object.keys(answer.adapters).length > 1) await loadText(["phones", "table"]);
  known = answer;
}

function chosenUrl() {
  const chosen = load("via", "");
  return known.urls.includes(chosen) ? chosen : known.urls[0];
}

/** The path of an invitation or its QR code, for the address that was chosen. @param {string} path */
export function viaChosen(path) {
  const chosen = load("via", "");
  return chosen ? `${path}?via=${encodeURIComponent(chosen)}` : path;
}

/** A link to this site as friends must open it, or null if they cannot. @param {string} url */
export function linkForFriends(url) {
  const { origin, hostname } = new URL(url);
  if (!/^(127\.[\d.]+|0\.0\.0\.0|\[::1?\]|(.+\.)?localhost)$/.test(hostname)) return url;
  return known.urls.length > 0 ? url.replace(origin, chosenUrl()) : null;
}

/** @param {"POST" | "DELETE"} method @param {() => unknown} reload */
function changeInvitation(method, reload) {
  return attempt(async () => {
    known = await request(`${method} api/server/lan`, { headers: ownerHeaders() });
    await reload();
  });
}

/** For the owner, while phones cannot come in. @param {() => unknown} reload Fetches the link again. */
export function invitePhonesButton(reload) {
  return (
    known.owner &&
    known.urls.length === 0 &&
    button(t("table.invite_phones"), () => changeInvitation("POST", reload), {
      class: "primary",
      icon: "phone",
    })
  );
}

/** What to try when a phone cannot connect, and the owner's way to close again. @param {() => unknown} reload */
export function phoneHelp(reload) {
  const stop = () =>
    confirmFirst(t("phones.stop_question"), t("phones.stop"), () =>
      changeInvitation("DELETE", reload),
    );
  return [
    known.owner && known.urls.length > 0 && h("p.muted", null, t("table.firewall")),
    otherAddresses(reload),
    known.owner && known.invited && button(t("phones.stop"), stop, { class: "quiet" }),
  ];
}

/** @param {() => unknown} reload */
function otherAddresses(reload) {
  const options = Object.entries(known.adapters).map(
    ([url, adapter]) => /** @type {const} */ ([url, `${new URL(url).hostname} (${adapter})`]),
  );
  /** @param {string} url */
  function choose(url) {
    save("via", url);
    return attempt(async () => reload());
  }
  return (
    options.length > 1 &&
    h(
      "details",
      null,
      h("summary", null, t("phones.other_address")),
      h(
        "div.stack",
        null,
        h("p.muted", null, t("phones.about_addresses")),
        select(t("phones.address"), options, chosenUrl(), choose),
      ),
    )
  );
}
