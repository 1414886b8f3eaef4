// What the import has to say about a sheet: a question, differences from the rules, and remarks.

import { button } from "../core/controls.js";
import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { say, t } from "../core/text.js";
import { asChoice, inWords } from "./choices.js";

/** @import { Finding, SheetQuestion } from "../core/shapes.js" */
/** @import { Correct } from "./choices.js" */

const MOST_SHOWN = 4;

/** @param {SheetQuestion} question @param {string} wording @param {string[]} players @param {Correct} correct */
export function asking(question, wording, players, correct) {
  const { part, answers } = question;
  const buttons = Object.entries(answers).map(([answer, totals]) => {
    const scores = totals?.map((score, seat) => t("sheet.has", { name: players[seat], score }));
    const label = [
      inWords(part, answer),
      scores && h("small", null, t("sheet.gives", { totals: scores.join(t("game.comma")) })),
    ];
    return button(label, () => correct(asChoice(question, answer)));
  });
  const words = h("p", { role: "alert" }, part === "counting" ? t("sheet.ask_counting") : wording);
  return h("div.sheet-question.stack", null, words, h("div.actions", null, buttons));
}

/** @param {Finding[]} findings */
export function findingLists(findings) {
  const differences = findings.filter((finding) => finding.differs);
  const remarks = findings.filter((finding) => !finding.differs);
  const heading = h("strong", null, t("sheet.differences", { n: differences.length }));
  return [
    differences.length > 0 &&
      h(
        "div.caution",
        { role: "status" },
        icon("warning"),
        h("div", null, heading, list(differences)),
      ),
    remarks.length > 0 && h("div.sheet-remarks.muted", null, list(remarks)),
  ];
}

/** @param {Finding[]} findings */
function list(findings) {
  const items = findings.map((finding) => h("li", null, say(finding)));
  const rest = items.slice(MOST_SHOWN);
  const more = h("summary", null, t("sheet.more", { n: rest.length }));
  return [
    h("ul", null, items.slice(0, MOST_SHOWN)),
    rest.length > 0 && h("details", null, more, h("ul", null, rest)),
  ];
}
