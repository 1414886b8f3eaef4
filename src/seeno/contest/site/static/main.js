// Every page of a contest's site reads without this. It adds the boards, and the buttons that copy.

import { facts } from "../../../web/static/js/core/facts.js";
import { startDocument, startPage } from "../../../web/static/js/core/page.js";
import { loadText } from "../../../web/static/js/core/text.js";
import { stepThrough } from "./game.js";
import { drawPosition } from "./positions.js";
import { offerCopy } from "./view-line.js";

/** The client fetches its words from under `facts.files`, in the language that the device prefers. */
async function loadCarriedText() {
  const { lang } = document.documentElement;
  const words = encodeURIComponent(JSON.stringify(window.carried.words[lang]));
  facts.files = `data:application/json;charset=utf-8,${words}#`;
  await loadText();
  document.documentElement.lang = lang;
}

startDocument();
await loadCarriedText();
if (window.steppedGame) stepThrough(window.steppedGame);
else startPage(() => null); // Dialogs are drawn only while a page is open.
document.querySelectorAll(".position").forEach(drawPosition);
document.querySelectorAll(".view-line").forEach(offerCopy);
