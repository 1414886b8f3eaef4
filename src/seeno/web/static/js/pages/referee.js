import { button, choice, field } from "../core/controls.js";
import { h } from "../core/dom.js";
import { facts } from "../core/facts.js";
import { openDialog, redraw, sitePage, startPage } from "../core/page.js";
import { loadServer } from "../core/phones.js";
import { rulesForm } from "../core/rules-form.js";
import { t } from "../core/text.js";
import { listen } from "../core/visit.js";
import { adviceButton, forgetHand } from "../referee/ask-coach.js";
import { ask, change, Desk, startOver, turnTo } from "../referee/desk.js";
import { geierForm, nimmtForm, tieForm } from "../referee/forms.js";
import { namedSeats, seatCount } from "../referee/position.js";
import { rulingPanel } from "../referee/ruling.js";
import { checkedInMyBox, inForce, letter } from "../widgets/games.js";
import { enterMovesOn } from "../widgets/scores.js";

const FORMS = { geier: geierForm, nimmt: nimmtForm, tie: tieForm };

/** @param {Desk} desk */
function render(desk) {
  const { game, question } = desk.position;
  const tab = question === "tie" ? "tie" : game;
  const tabs = /** @type {const} */ ([
    ["nimmt", t("game.nimmt")],
    ["geier", t("game.geier")],
    ["tie", t("referee.tie")],
  ]);

  return sitePage(
    t("referee.title"),
    button(t("referee.clear"), () => clear(desk), { class: "quiet start-over", icon: "again" }),
    h(
      "div.referee",
      null,
      h(
        "div.entering",
        null,
        choice(t("referee.question"), tabs, tab, (chosen) =>
          chosen === "tie" ? turnTo(desk, game, "tie") : turnTo(desk, chosen, "turn"),
        ),
        FORMS[tab](desk),
      ),
      rulingPanel(desk),
      h(
        "div.actions",
        null,
        adviceButton(desk),
        button(t("referee.names_and_rules"), () => openNamesAndRules(desk), { icon: "sliders" }),
      ),
    ),
  );
}

/** @param {Desk} desk */
function clear(desk) {
  forgetHand(desk);
  return startOver(desk);
}

/** @param {Desk} desk */
function openNamesAndRules(desk) {
  openDialog(
    () => t("referee.names_and_rules"),
    (close) => {
      const { game, names, rules } = desk.position;
      // Always one more field than there are names, for a player who is yet to play.
      const wanted = Math.max(seatCount(desk.position), namedSeats(desk.position) + 1, 2);
      const seats = Array.from(
        { length: Math.min(wanted, facts.games[game].seats[1]) },
        (_, seat) => seat,
      );
      const fields = seats.map((seat) =>
        field(t("referee.name_of", { letter: letter(seat) }), {
          name: `name${seat}`,
          value: names[seat] ?? "",
          /** @param {{currentTarget: HTMLInputElement}} event */
          oninput: ({ currentTarget: { value } }) =>
            change(desk, {
              names: seats.map((other) => (other === seat ? value : (names[other] ?? ""))),
            }),
        }),
      );
      return [
        h("div.name-fields", { onkeydown: enterMovesOn }, fields),
        rulesForm(game, inForce(game, rules), (chosen) =>
          change(desk, { rules: chosen, confirmed: checkedInMyBox(game, chosen) }),
        ),
        button(t("ui.close"), close, { class: "primary" }),
      ];
    },
  );
}

export const words = ["referee", "board", "options", "coach", "table"];

export async function open() {
  const desk = new Desk(location.search);
  startPage(() => render(desk));
  listen(window, "seeno:language", () => ask(desk));
  // The ruling says so if the server cannot be reached.
  if (!facts.pocket) loadServer().then(redraw, () => {});
  await ask(desk);
}
