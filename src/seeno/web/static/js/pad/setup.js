// An open pad's settings: its names and rules, and deleting it.

import { goTo } from "../core/address.js";
import { ApiError, request } from "../core/api.js";
import { button, form, problem } from "../core/controls.js";
import { h } from "../core/dom.js";
import { attempt, confirmFirst, openDialog, redraw } from "../core/page.js";
import { rulesForm } from "../core/rules-form.js";
import { randomId } from "../core/storage.js";
import { t } from "../core/text.js";
import { checkedInMyBox } from "../widgets/games.js";
import { changeSetup } from "./session.js";
import { unshelve } from "./shelf.js";
import { countingChoice, named, nameField } from "./start.js";

/** @import { Session } from "./session.js" */

/** @param {Session} session */
export function forgetOpenPad(session) {
  unshelve(session.code);
  return goTo("pad");
}

/** @param {Session} session */
function askToDelete(session) {
  confirmFirst(t("pad.delete_sure"), t("pad.delete"), () =>
    attempt(async () => {
      await request("DELETE api/pads/{code}", session.call);
      await forgetOpenPad(session);
    }),
  );
}

/** @param {Session} session */
export function openSetup(session) {
  const { game, setup: old } = session.pad;
  let setup = old;
  /** @type {string | null} */
  let refusal = null;
  /** @param {Partial<typeof old>} changes */
  function edit(changes) {
    [setup, refusal] = [{ ...setup, ...changes }, null];
    redraw();
  }
  /** @param {() => void} close */
  async function apply(close) {
    const wanted = { ...setup, players: named(setup.players) };
    // Cards named for a tie were named for a game of that length.
    if (setup.rules.rounds !== old.rules.rounds) wanted.best_prizes = [];
    const body = { id: randomId(), old, new: wanted };
    const answer = await request("POST api/pads/{code}/preview", { ...session.call, body }).catch(
      (error) => error,
    );
    // A bad name is best mended here. Anything else can wait in the outbox.
    refusal = answer instanceof ApiError && answer.status === 400 ? answer.message : null;
    if (refusal) return redraw();
    close();
    return changeSetup(session, old, wanted);
  }
  openDialog(
    () => t("pad.settings"),
    (close) =>
      form(
        () => apply(close),
        { class: "stack" },
        h(
          "div.name-fields",
          null,
          setup.players.map((_, seat) =>
            nameField(setup.players, seat, (players) => edit({ players })),
          ),
        ),
        session.pad.players.length > old.players.length && h("p.muted", null, t("pad.rename_late")),
        countingChoice(game, setup.rules, setup.counts_down, (down) => edit({ counts_down: down })),
        rulesForm(game, setup.rules, (rules) =>
          edit({ rules, confirmed: checkedInMyBox(game, rules) }),
        ),
        problem(refusal),
        h("button.button.primary", { type: "submit" }, t("pad.save")),
        button(t("pad.delete"), () => askToDelete(session), { class: "quiet", icon: "trash" }),
      ),
  );
}
