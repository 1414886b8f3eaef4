// After the last round: the cards that settle a tie, and the way to the next game.

import { api } from "../core/api.js";
import { button, linkButton } from "../core/controls.js";
import { h } from "../core/dom.js";
import { attempt } from "../core/page.js";
import { t } from "../core/text.js";
import { bestPrizeMenu } from "../widgets/pieces.js";
import { who } from "./drafts.js";
import { changeSetup, pad, padPath, session, setupAhead } from "./session.js";
import { goToPad, linkIsKept, noteLinkKept } from "./shelf.js";

/** Asked where a tie depends on cards that were not noted. */
export function bestPrizeForm() {
  const setup = setupAhead();
  const named = setup.players.map((_, seat) => setup.best_prizes?.[seat] ?? null);
  const lines = pad().ask_best_of.map((seat) => {
    const name = setup.players[seat];
    /** @param {number | null} prize */
    const choose = (prize) =>
      changeSetup(setup, { ...setup, best_prizes: named.with(seat, prize) });
    return [who(name, seat), bestPrizeMenu(name, named[seat], choose)];
  });
  return (
    lines.length > 0 &&
    h(
      "section.panel.best-prizes",
      null,
      h("h2", null, t("pad.ask_best")),
      h("div.score-lines", null, lines),
    )
  );
}

async function playAgain() {
  const { game, setup } = pad();
  const { token } = session;
  const { code } = await api(padPath("/again"), { body: {}, token });
  // The link that was saved for this pad leads on to the next.
  if (linkIsKept(session.code)) noteLinkKept(code);
  await goToPad({ code, token, game, players: setup.players });
}

export function nextGame() {
  const { keeper, next, result } = pad();
  if (next) {
    const props = { class: "primary", icon: /** @type {const} */ ("arrow") };
    return keeper
      ? button(t("pad.to_next"), () => attempt(playAgain), props)
      : linkButton(t("pad.to_next"), `pad/${next}`, props);
  }
  const props = { class: "primary", icon: /** @type {const} */ ("again") };
  return keeper && result && button(t("pad.again"), () => attempt(playAgain), props);
}
