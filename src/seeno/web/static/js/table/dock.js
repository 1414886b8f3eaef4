// The near edge of the table: your hand, and the one thing that you can do now.

import { avatar, playedCard } from "../board/cards.js";
import { cardChooser } from "../board/chooser.js";
import { trays } from "../board/players.js";
import { button, iconButton } from "../core/controls.js";
import { h, withProps } from "../core/dom.js";
import { attempt, openDialog } from "../core/page.js";
import { t } from "../core/text.js";
import { coachButtons } from "./coach-buttons.js";
import { stage } from "./director.js";
import { guideTip } from "./guide.js";
import { seatedLinks, seatInfo, seatOf } from "./session.js";
import { linksDue, mayLiftCover, mayShowHand, openChoice, openLink, passTo } from "./turn.js";

/** @typedef {import("./link.js").Snapshot} Snapshot */
/** @typedef {import("./link.js").Link} Link */

// In letters. More than this needs smaller type on a narrow phone.
const LONG_PROMPT = 24;

/** @param {Snapshot} table @param {import("../board/frames.js").Frame} frame */
export function dock(table, frame) {
  if (!seatedLinks().length) return h("div.dock.empty", null, h("p.prompt", null, prompt(table)));
  const link = openLink();
  const seat = link && seatOf(link);
  const open = link &&
    seat !== null && [
      table.game === "geier" && trays(frame, seat),
      mayShowHand() ? hand(table, link, seat, frame.board.round) : ownCover(link),
      h("div.act", null, tools(table, link), action(table, link)),
    ];
  return h(
    "section.dock",
    { "aria-label": t("table.your_hand") },
    guideTip() || open || cover(table),
  );
}

/** What is wanted now, in a sentence. @param {Snapshot} table */
export function prompt({ board, seats, game }) {
  if (stage.playing || !board) return "";
  const choice = openChoice();
  if (choice?.sending) return t("table.sending");
  if (choice && choice.picked === null) {
    const asked = t(choice.ask === "card" ? `table.pick_${game}` : `table.pick_${choice.ask}`);
    const sharer = seatedLinks().length > 1 && openLink();
    return sharer ? t("board.asked_of", { name: nameOf(sharer), prompt: asked }) : asked;
  }
  const due = linksDue()[0];
  if (due && !choice) return t("table.pass_to", { name: nameOf(due) });
  const names = board.actors.filter((seat) => !seats[seat].picked).map((seat) => seats[seat].name);
  const many = names.length > 2 || (names.length > 1 && names.join("").length > LONG_PROMPT);
  const waiting = many
    ? t("table.waiting_many", { n: names.length })
    : t("table.waiting", { names });
  return choice ? `${waiting} ${t("table.may_change")}` : waiting;
}

/** @param {Snapshot} table @param {Link} link @param {number} seat @param {number} round */
function hand({ game }, link, seat, round) {
  const view = link.table?.view;
  // The next round's hand waits until this round has been played out on the screen.
  const cards = view?.round === round ? view.hand : [];
  const choice = openChoice();
  const chooser = cardChooser(
    t("table.your_hand"),
    cards,
    (card) => playedCard(game, card, seat),
    choice?.ask === "card" ? choice : null,
  );
  return withProps(chooser, {
    class: { hand: true, resting: choice?.ask === "row" },
    style: { "--count": cards.length, "--half": Math.ceil(cards.length / 2) },
  });
}

/** @param {Snapshot} table @param {Link} link */
function tools(table, link) {
  const hide = iconButton("eye", t("table.hide_hand"), () => passTo(null));
  const shared = seatedLinks().length > 1;
  // Rows and draft picks follow each other without the cover, which offers this otherwise.
  const inTheOpen = shared && table.board?.ask !== "card";
  return [
    shared && !inTheOpen && hide,
    inTheOpen &&
      coveredLinks().length > 0 &&
      iconButton("bot", t("board.take_back_any"), chooseSeat),
    !stage.playing && mayShowHand() && coachButtons(table, link),
  ];
}

/** @param {Snapshot} table @param {Link} link */
function action(table, link) {
  const choice = openChoice();
  if (seatInfo(link)?.covered) {
    return button(t("table.take_back"), () => takeBack(link), { class: "primary" });
  }
  if (!choice?.ready || choice.selected === null) {
    const yours = choice?.picked === null && !choice.sending && !stage.playing;
    const words = prompt(table);
    return h("p.prompt", { class: { yours, long: words.length > LONG_PROMPT } }, words);
  }
  const move = choice.selected;
  const label =
    choice.ask === "row"
      ? t("table.confirm_row", {
          row: move + 1,
          cost: t("game.bullheads", { n: table.board?.rows?.[move].bullheads ?? 0 }),
        })
      : t(choice.picked === null ? `table.confirm_${choice.ask}` : "table.confirm_change", {
          card: move,
        });
  return button(label, choice.confirm, { class: "primary confirm" });
}

/** Hides every hand while one device goes from player to player. @param {Snapshot} table */
function cover(table) {
  if (stage.playing) return h("div.cover", null, h("p", null, t("table.all_watch")), wayBack());
  const due = linksDue()[0];
  const others = () =>
    openDialog(
      () => t("table.other_hand"),
      (close) => seatedLinks().map((link) => lift(link, "", close)),
    );
  return h(
    "div.cover",
    null,
    h("p", null, prompt(table)),
    due && lift(due, "primary lift"),
    wayBack(),
    button(t("table.other_hand"), others, {
      class: "quiet",
      key: "others",
      disabled: !mayLiftCover(),
    }),
  );
}

/** @param {Link} link */
function nameOf(link) {
  return seatInfo(link)?.name ?? "";
}

/** The seats on this device that a bot is playing. */
function coveredLinks() {
  return seatedLinks().filter((link) => seatInfo(link)?.covered);
}

/** @param {Link} link */
function takeBack(link) {
  return attempt(() => link.send("cover", { id: seatInfo(link)?.id, on: false }));
}

function wayBack() {
  const [first, ...more] = coveredLinks();
  if (!first) return null;
  const props = { class: "way-back", key: "way-back", icon: /** @type {const} */ ("bot") };
  return more.length
    ? button(t("board.take_back_any"), chooseSeat, props)
    : button(t("board.take_back", { name: nameOf(first) }), () => takeBack(first), props);
}

function chooseSeat() {
  openDialog(
    () => t("board.take_back_any"),
    (close) =>
      coveredLinks().map((link) =>
        button(t("board.take_back", { name: nameOf(link) }), () => takeBack(link).then(close), {
          key: seatOf(link),
        }),
      ),
  );
}

/** @param {Link} link */
function ownCover(link) {
  return h("div.cover", null, lift(link, ""));
}

/** @param {Link} link @param {string} look @param {() => void} [close] */
function lift(link, look, close) {
  const name = nameOf(link);
  const label = [
    avatar(name, seatOf(link) ?? 0),
    h("bdi.name", null, t("table.show_hand", { name })),
  ];
  const open = () => {
    close?.();
    passTo(link);
  };
  return button(label, open, { class: look, disabled: !mayLiftCover() });
}
