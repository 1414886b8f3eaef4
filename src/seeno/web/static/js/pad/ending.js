// After the last round: the cards that settle a tie, and the way to the next game.

import { request } from "../core/api.js";
import { button, linkButton } from "../core/controls.js";
import { h } from "../core/dom.js";
import { attempt } from "../core/page.js";
import { clubOf } from "../core/saved-clubs.js";
import { t } from "../core/text.js";
import { backToClub } from "../widgets/back-to-club.js";
import { bestPrizeMenu } from "../widgets/pieces.js";
import { who } from "./drafts.js";
import { namesPlaying } from "./entries.js";
import { changeSetup, setupAhead } from "./session.js";
import { goToPad, linkIsKept, noteLinkKept } from "./shelf.js";

/** @import { Session } from "./session.js" */

/** Asked where a tie depends on cards that were not noted. @param {Session} session */
export function bestPrizeForm(session) {
  const setup = setupAhead(session);
  const { players } = session.pad;
  const named = players.map((_, seat) => setup.best_prizes[seat] ?? null);
  const lines = session.pad.ask_best_of.map((seat) => {
    const name = players[seat];
    /** @param {number | null} prize */
    const choose = (prize) =>
      changeSetup(session, setup, { ...setup, best_prizes: named.with(seat, prize) });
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

/** @param {Session} session */
async function playAgain(session) {
  const { game } = session.pad;
  const { token } = session;
  const { code } = await request("POST api/pads/{code}/again", session.call);
  // The link that was saved for this pad leads on to the next.
  if (linkIsKept(session.code)) noteLinkKept(code);
  await goToPad({ code, token, game, players: namesPlaying(session.pad) });
}

/** @param {Session} session */
export function nextGame(session) {
  const { keeper, next, result } = session.pad;
  const toClub = result && backToClub(clubOf(session.code));
  if (toClub) return toClub;
  if (next) {
    const props = { class: "primary", icon: /** @type {const} */ ("arrow") };
    return keeper
      ? button(t("pad.to_next"), () => attempt(() => playAgain(session)), props)
      : linkButton(t("pad.to_next"), `pad/${next}`, props);
  }
  const props = { class: "primary", icon: /** @type {const} */ ("again") };
  return keeper && result && button(t("pad.again"), () => attempt(() => playAgain(session)), props);
}
