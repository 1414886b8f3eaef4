// The ruling: its verdict, the steps that lead to it, and its link.

import { button, problem, shareLink, unconfirmedNote } from "../core/controls.js";
import { h } from "../core/dom.js";
import { redraw } from "../core/page.js";
import { linkForFriends } from "../core/phones.js";
import { say, t } from "../core/text.js";
import { onlyThisComputer, rowList } from "../widgets/pieces.js";
import { isGarbled } from "../widgets/scores.js";
import { ask, change, desk, startOver } from "./desk.js";
import { toQuery } from "./position.js";

export function rulingPanel() {
  const props = { id: "ruling", tabindex: -1, "aria-label": t("referee.ruling") };
  return h("section.ruling.panel", { ...props, "aria-busy": desk.asking }, content());
}

function content() {
  const { position, ruling, refusal } = desk;
  if (desk.damagedLink) {
    return [problem(t("referee.bad_link")), button(t("referee.rule_anyway"), () => change({}))];
  }
  if (refusal) {
    const retry = refusal.status === 0 && button(t("ui.retry"), ask);
    return [problem(refusal.message), retry, chooseAgain()];
  }
  if (!ruling) {
    const garbled = position.question === "tie" && position.totals.some(isGarbled);
    const need = `referee.need_${position.question === "tie" ? "tie" : position.game}`;
    return garbled ? problem(t("referee.whole_numbers")) : h("p.muted", null, t(need));
  }
  const verdict = h("div.decision", null, ruling.verdict.map(sentence));
  if (ruling.chooser !== undefined)
    return [verdict, rowChoice(ruling, ruling.chooser), chooseAgain()];
  const steps = ruling.steps.map((step) =>
    h("li", null, h("h3", null, say(step.title)), step.lines.map(sentence)),
  );
  return [
    verdict,
    unconfirmedNote(ruling.unconfirmed),
    h("ol.steps", null, steps),
    ruling.board_rows && [h("h3", null, t("referee.rows_after")), rowList(ruling.board_rows)],
    h("div.actions", null, chooseAgain(), position.question === "turn" && nextTurn(ruling)),
    linkToRuling(),
  ];
}

function linkToRuling() {
  const own = `${location.origin}${location.pathname}?${toQuery(desk.position)}`;
  const link = linkForFriends(own);
  return [
    h("div.field", null, h("span", null, t("referee.share")), shareLink(link ?? own)),
    !link && onlyThisComputer(redraw),
  ];
}

/** @param {import("../core/text.js").Message} message */
function sentence(message) {
  return h("p", null, say(message));
}

/** @param {import("./desk.js").Ruling} ruling @param {number} chooser */
function rowChoice(ruling, chooser) {
  /** @param {number} row */
  async function take(row) {
    if (desk.asking) return;
    await change({ take: [...desk.position.take, row] });
    document.getElementById("ruling")?.focus();
  }
  const question = t("referee.which_row", { name: ruling.players[chooser] });
  return [h("h3", null, question), rowList(ruling.board_rows ?? [], take)];
}

function chooseAgain() {
  const chosen = desk.position.take.length > 0;
  return chosen && button(t("referee.choose_again"), () => change({ take: [] }), { icon: "again" });
}

/** Go on from what this turn left on the table. @param {import("./desk.js").Ruling} ruling */
function nextTurn(ruling) {
  const rows = ruling.board_rows?.map((row) => row.cards);
  function goOn() {
    scrollTo(0, 0);
    return startOver(rows ? { rows } : { pot: ruling.carried ?? [] });
  }
  return button(t("referee.next_turn"), goOn, { icon: "next", disabled: desk.asking });
}
