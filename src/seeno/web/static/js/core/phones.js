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
  if (answer.owner || Object.keys(answer.adapters).length > 1) {
    await loadText(["phones", "share", "table"]);
  }
  known = answer;
}

/** The public link, while there is one. Every invitation then names it. */
function publicUrl() {
  return known.share?.url;
}

function chosenUrl() {
  const chosen = load("via", "");
  return known.urls.includes(chosen) ? chosen : known.urls[0];
}

/** The path of an invitation or its QR code, for the address that was chosen. @param {string} path */
export function viaChosen(path) {
  // The server needs no telling of the public link, but a picture is loaded again only if its path changes.
  const chosen = publicUrl() ?? load("via", "");
  return chosen ? `${path}?via=${encodeURIComponent(chosen)}` : path;
}

/** A link to this site as friends must open it, or null if they cannot. @param {string} url */
export function linkForFriends(url) {
  const { origin, hostname } = new URL(url);
  const shared = publicUrl();
  if (shared) return url.replace(origin, shared);
  if (!/^(127\.[\d.]+|0\.0\.0\.0|\[::1?\]|(.+\.)?localhost)$/.test(hostname)) return url;
  return known.urls.length > 0 ? url.replace(origin, chosenUrl()) : null;
}

/**
 * The owner opens or closes a way in.
 * @param {`${"POST" | "DELETE"} api/server/${"lan" | "share"}`} route @param {() => unknown} reload
 */
export function changeInvitation(route, reload) {
  return attempt(async () => {
    known = await request(route, { headers: ownerHeaders() });
    await reload();
  });
}

/** For the owner, while phones cannot come in. @param {() => unknown} reload Fetches the link again. */
export function invitePhonesButton(reload) {
  return (
    known.owner &&
    known.urls.length === 0 &&
    button(t("table.invite_phones"), () => changeInvitation("POST api/server/lan", reload), {
      class: "primary",
      icon: "phone",
    })
  );
}

/** What to try when a phone cannot connect, and the owner's way to close again. @param {() => unknown} reload */
export function phoneHelp(reload) {
  const stop = () =>
    confirmFirst(t("phones.stop_question"), t("phones.stop"), () =>
      changeInvitation("DELETE api/server/lan", reload),
    );
  return [
    !publicUrl() && known.owner && known.urls.length > 0 && h("p.muted", null, t("table.firewall")),
    !publicUrl() && otherAddresses(reload),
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
