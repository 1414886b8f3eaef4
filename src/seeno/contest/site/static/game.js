// One of an entry's worst games, in the stepper.

import { size, where } from "../../../web/static/js/coach/scene.js";
import { Stepper } from "../../../web/static/js/coach/stepper.js";
import { entryState, keepInEntry } from "../../../web/static/js/core/address.js";
import { button } from "../../../web/static/js/core/controls.js";
import { h } from "../../../web/static/js/core/dom.js";
import { startPage } from "../../../web/static/js/core/page.js";
import { t } from "../../../web/static/js/core/text.js";

/** @import { StagedReport } from "../../../web/static/js/core/shapes.js" */

/** @param {NonNullable<Window["steppedGame"]>} game */
export function stepThrough({ history, review }) {
  const stepper = new Stepper({ history, own: [history.seat ?? 0] }, review, { onmove: remember });
  const place = entryState()?.place ?? (Number(location.hash.slice(1)) || 0);
  remember(place);
  stepper.resume(place);
  startPage(() => [stepper.render(), review && keyDecisions(review, stepper)]);
}

/** A reload, Back and the other language all show the same moment. @param {number} place */
function remember(place) {
  keepInEntry({ place });
  const translation = document.querySelector(".translation");
  if (translation instanceof HTMLAnchorElement) translation.hash = String(place);
}

/** @param {StagedReport} review @param {Stepper} stepper */
function keyDecisions(review, stepper) {
  const buttons = review.key.map((place) => {
    const decision = review.decisions[place];
    const cost = t("review.gave_up", { amount: size(review.game, decision.loss) });
    const label = [where(review, decision), decision.loss > 0 && h("small", null, cost)];
    return button(label, () => stepper.visit(place));
  });
  return h(
    "section.panel.jumps",
    null,
    h("h2", null, t("review.key_decisions")),
    buttons.length ? h("div.actions", null, buttons) : h("p", null, t("review.play_flawless")),
  );
}
