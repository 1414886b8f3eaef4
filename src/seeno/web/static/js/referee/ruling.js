// The ruling: its verdict, the steps that lead to it, and its link.

import { button, problem, shareLink, unconfirmedNote } from "../core/controls.js";
import { h } from "../core/dom.js";
import { facts } from "../core/facts.js";
import { redraw } from "../core/page.js";
import { linkForFriends } from "../core/phones.js";
import { say, t } from "../core/text.js";
import { onlyThisComputer, rowList } from "../widgets/pieces.js";
import { isGarbled } from "../widgets/scores.js";
import { ask, change, startOver } from "./desk.js";
import { missing, toQuery } from "./position.js";

/** @import { Desk, Ruling } from "./desk.js" */

/** @param {Desk} desk */
export function rulingPanel(desk) {
  const props = { id: "ruling", tabindex: -1, "aria-label": t("referee.ruling") };
  return h("section.ruling.panel", { ...props, "aria-busy": desk.asking }, content(desk));
}

/** @param {Desk} desk */
function content(desk) {
  const { position, ruling, refusal } = desk;
  if (desk.damagedLink) {
    return [
      problem(t("referee.bad_link")),
      button(t("referee.rule_anyway"), () => change(desk, {})),
    ];
  }
  if (refusal) {
    const retry = refusal.status === 0 && button(t("ui.retry"), () => ask(desk));
    return [problem(refusal.message), retry, chooseAgain(desk)];
  }
  if (!ruling) {
    const garbled = position.question === "tie" && position.totals.some(isGarbled);
    return garbled
      ? problem(t("referee.whole_numbers"))
      : h("p.muted", null, t(missing(position) ?? "ui.loading"));
  }
  const verdict = h("div.decision", null, ruling.verdict.map(sentence));
  if (ruling.chooser !== undefined)
    return [verdict, rowChoice(desk, ruling, ruling.chooser), chooseAgain(desk)];
  const steps = ruling.steps.map((step) =>
    h("li", null, h("h3", null, say(step.title)), step.lines.map(sentence)),
  );
  return [
    verdict,
    unconfirmedNote(ruling.unconfirmed),
    h("ol.steps", null, steps),
    ruling.board_rows && [h("h3", null, t("referee.rows_after")), rowList(ruling.board_rows)],
    h(
      "div.actions",
      null,
      chooseAgain(desk),
      position.question === "turn" && nextTurn(desk, ruling),
    ),
    linkToRuling(desk),
  ];
}

/** @param {Desk} desk */
function linkToRuling(desk) {
  const own = `${location.origin}${location.pathname}?${toQuery(desk.position)}`;
  const link = facts.pocket ? own : linkForFriends(own);
  return [
    h("div.field", null, h("span", null, t("referee.share")), shareLink(link ?? own)),
    !link && onlyThisComputer(redraw),
  ];
}

/** @param {import("../core/shapes.js").Sentence} message */
function sentence(message) {
  return h("p", null, say(message));
}

/** @param {Desk} desk @param {Ruling} ruling @param {number} chooser */
function rowChoice(desk, ruling, chooser) {
  /** @param {number} row */
  async function take(row) {
    if (desk.asking) return;
    await change(desk, { take: [...desk.position.take, row] });
    document.getElementById("ruling")?.focus();
  }
  const question = t("referee.which_row", { name: ruling.players[chooser] });
  return [h("h3", null, question), rowList(ruling.board_rows ?? [], take)];
}

/** @param {Desk} desk */
function chooseAgain(desk) {
  const chosen = desk.position.take.length > 0;
  return (
    chosen && button(t("referee.choose_again"), () => change(desk, { take: [] }), { icon: "again" })
  );
}

/** Go on from what this turn left on the table. @param {Desk} desk @param {Ruling} ruling */
function nextTurn(desk, ruling) {
  const rows = ruling.board_rows?.map((row) => row.cards);
  function goOn() {
    scrollTo(0, 0);
    return startOver(
      desk,
      rows ? { rows, marker: ruling.marker ?? null } : { pot: ruling.carried ?? [] },
    );
  }
  return button(t("referee.next_turn"), goOn, { icon: "next", disabled: desk.asking });
}
