// The near edge of the table: your hand, and the one thing that you can do now.

import { avatar, playedCard } from "../board/cards.js";
import { cardChooser } from "../board/chooser.js";
import { trays } from "../board/players.js";
import { coachButtons } from "../coach/at-table.js";
import { button, iconButton } from "../core/controls.js";
import { h, withProps } from "../core/dom.js";
import { attempt, openDialog } from "../core/page.js";
import { t } from "../core/text.js";
import { stage } from "./director.js";
import { guideTip } from "./guide.js";
import { seatedLinks, seatInfo, seatOf } from "./session.js";
import { linksDue, mayLiftCover, mayShowHand, openChoice, openLink, passTo } from "./turn.js";

/** @typedef {import("./link.js").Snapshot} Snapshot */
/** @typedef {import("./link.js").Link} Link */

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
    return t(choice.ask === "card" ? `table.pick_${game}` : `table.pick_${choice.ask}`);
  }
  const due = linksDue()[0];
  if (due && !choice) return t("table.pass_to", { name: seatInfo(due)?.name ?? "" });
  const names = board.actors.filter((seat) => !seats[seat].picked).map((seat) => seats[seat].name);
  const waiting =
    names.length > 2 ? t("table.waiting_many", { n: names.length }) : t("table.waiting", { names });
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
  return [
    seatedLinks().length > 1 && mayShowHand() && hide,
    !stage.playing && mayShowHand() && coachButtons(table, link),
  ];
}

/** @param {Snapshot} table @param {Link} link */
function action(table, link) {
  const seat = seatInfo(link);
  const choice = openChoice();
  if (seat?.covered) {
    const takeBack = () => attempt(() => link.send("cover", { id: seat.id, on: false }));
    return button(t("table.take_back"), takeBack, { class: "primary" });
  }
  if (!choice?.ready || choice.selected === null) {
    const yours = choice?.picked === null && !choice.sending && !stage.playing;
    return h("p.prompt", { class: { yours } }, prompt(table));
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
  if (stage.playing) return h("div.cover", null, h("p", null, t("table.all_watch")));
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
    button(t("table.other_hand"), others, {
      class: "quiet",
      key: "others",
      disabled: !mayLiftCover(),
    }),
  );
}

/** @param {Link} link */
function ownCover(link) {
  return h("div.cover", null, lift(link, ""));
}

/** @param {Link} link @param {string} look @param {() => void} [close] */
function lift(link, look, close) {
  const name = seatInfo(link)?.name ?? "";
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
