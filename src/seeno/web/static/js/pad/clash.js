// An edit that the server would not take. Its writer decides what becomes of it.

import { button, problem } from "../core/controls.js";
import { h } from "../core/dom.js";
import { redraw } from "../core/page.js";
import { randomId } from "../core/storage.js";
import { signed, t } from "../core/text.js";
import { inForce } from "../widgets/games.js";
import { isSeatChange, linesOf, locate, notesOf, spotAt } from "./entries.js";
import { noteLine } from "./notes.js";
import { entryCards } from "./rounds.js";
import { seatChangeName } from "./seat-forms.js";
import { replaceUnsent, sync } from "./session.js";

/** @import { Session } from "./session.js" */
/** @import { Edit, Entry, Pad, Setup, SetupChange, Splice } from "./entries.js" */

/** @param {Session} session @param {import("./session.js").Unsent} unsent */
export function clashPanel(session, { edit, refusal }) {
  const stale = refusal?.code === "stale_edit";
  /** @param {string} key @param {Edit} [instead] */
  function option(key, instead) {
    function choose() {
      replaceUnsent(session, edit, ...(instead ? [{ edit: { ...instead, id: randomId() } }] : []));
      redraw();
      return sync(session);
    }
    return button(t(key), choose);
  }
  const { theirs, yours, mine, both } =
    "now" in edit ? spliceChoices(session.pad, edit) : setupChoices(session.pad, edit);
  return h(
    "section.panel.clash",
    null,
    h("h2", null, t("pad.clash")),
    problem(stale ? t("pad.stale_edit") : (refusal?.message ?? null)),
    stale && [h("h3", null, t("pad.clash_theirs")), theirs],
    h("h3", null, t("pad.clash_yours")),
    yours,
    h(
      "div.actions",
      null,
      stale ? option("pad.keep_mine", mine) : option("ui.retry", edit),
      stale && both && option("pad.keep_both", both),
      option("pad.drop_mine"),
    ),
  );
}

/** @param {Pad} pad @param {Splice} edit */
function spliceChoices(pad, edit) {
  const stored = linesOf(pad).map((line) => line.entry);
  const { at, count, newcomers } = locate(stored, edit);
  const rivals = edit.was.length ? count : Math.min(newcomers, edit.now.length);
  const mine = { ...edit, ...spotAt(stored, at, rivals) };
  const both = !edit.was.length && newcomers > 0 && { ...edit, ...spotAt(stored, at + newcomers) };
  return { theirs: entryList(pad, mine.was), yours: entryList(pad, edit.now), mine, both };
}

/** @param {Pad} pad @param {Entry[]} entries */
function entryList(pad, entries) {
  const shown = entries.map((entry) => [
    isSeatChange(entry) && h("strong", null, seatChangeName(pad, entry)),
    entry.kind === "deal" && !entry.start?.length
      ? h("p", null, t("pad.how_deal"))
      : entryCards(pad, entry),
    notesOf(entry).map((note) => noteLine(pad, note)),
  ]);
  return h("div.stack", null, shown.length ? shown : h("p.muted", null, t("pad.clash_nothing")));
}

/** @param {Pad} pad @param {SetupChange} edit */
function setupChoices(pad, edit) {
  const [stored, wanted] = [pad.setup, edit.new];
  // A pad lacks the options that are newer than it is.
  const storedRules = inForce(pad.game, stored.rules);
  const differing = Object.keys(wanted.rules).filter(
    (name) => wanted.rules[name] !== storedRules[name],
  );
  /** @param {Setup} setup */
  function describe({ players, rules, best_prizes: best, counts_down: down }) {
    const names = players.map((name, seat) => {
      const prize = best[seat] ?? null;
      return prize === null ? name : t("game.play", { name, card: signed(prize) });
    });
    const options = differing.map((name) => `${name} = ${inForce(pad.game, rules)[name]}`);
    if (stored.counts_down !== !!wanted.counts_down) {
      const end = inForce(pad.game, rules).end_score;
      options.push(t(down ? "pad.count_down" : "pad.count_up", { end }));
    }
    return h("p", null, [...names, ...options].join(t("game.comma")));
  }
  return {
    theirs: describe(stored),
    yours: describe(wanted),
    mine: { ...edit, old: stored },
    both: /** @type {const} */ (false),
  };
}
