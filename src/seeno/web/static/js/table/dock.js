// The near edge of the table: your hand, and the one thing that you can do now.

import { avatar, playedCard } from "../board/cards.js";
import { cardChooser } from "../board/chooser.js";
import { trays } from "../board/players.js";
import { button, iconButton } from "../core/controls.js";
import { h, withProps } from "../core/dom.js";
import { attempt, openDialog } from "../core/page.js";
import { t } from "../core/text.js";
import { whileHere } from "../core/visit.js";
import { guideTip } from "./guide.js";
import { joinInButton, ownPlace, queueInWords } from "./latecomers.js";
import { openNote, unsavedNote } from "./note-form.js";
import { seatedLinks, seatInfo, seatOf } from "./page.js";
import { reactionButtons, reactionToggle } from "./reactions.js";
import { linksDue, mayShowHand, openChoice, openLink, passTo } from "./turn.js";

/** @import { TableSnapshot } from "../core/shapes.js" */
/** @import { Link } from "./link.js" */
/** @import { TablePage } from "./page.js" */

// In letters. More than this needs smaller type on a narrow phone.
const LONG_PROMPT = 24;

/**
 * @param {TablePage} page
 * @param {TableSnapshot} table
 * @param {import("../board/frames.js").Frame} frame
 */
export function dock(page, table, frame) {
  if (!seatedLinks(page).length) return spectatorsDock(page, table);
  const link = openLink(page);
  const seat = link && seatOf(link);
  const open = link &&
    seat !== null && [
      "spent" in frame.board && trays(frame, seat),
      mayShowHand(page)
        ? hand(page, table, link, seat, frame.board.round)
        : h("div.dock-notice", null, showHandButton(page, link, "")),
      h("div.act", null, reactionToggle(page, table), underHand(page, table, link)),
    ];
  return h(
    "section.dock",
    { "aria-label": t("table.your_hand") },
    guideTip(page) || open || hiddenHands(page, table),
  );
}

/** @param {TablePage} page @param {TableSnapshot} table */
function spectatorsDock(page, table) {
  const queue = page.tv && queueInWords(table);
  const place = ownPlace(page) ?? joinInButton(page);
  return h(
    "div.dock.empty",
    { class: { late: !!(place || queue) } },
    h("p.prompt", null, prompt(page, table)),
    place || (queue && h("p.prompt", null, queue)),
  );
}

/** @param {TablePage} page @param {TableSnapshot} table @param {Link} link */
function underHand(page, table, link) {
  const reactions = page.reactions.choosing && reactionButtons(page, table, link);
  return reactions || [tools(page, table, link), action(page, table, link)];
}

/** What is wanted now, in a sentence. @param {TablePage} page @param {TableSnapshot} table */
export function prompt(page, { board, seats, game }) {
  if (page.stage.playing || !board) return "";
  const choice = openChoice(page);
  if (choice?.sending) return t("table.sending");
  if (choice && choice.picked === null) {
    const asked = t(choice.ask === "card" ? `table.pick_${game}` : `table.pick_${choice.ask}`);
    const sharer = seatedLinks(page).length > 1 && openLink(page);
    return sharer ? t("board.asked_of", { name: nameOf(sharer), prompt: asked }) : asked;
  }
  const due = linksDue(page)[0];
  if (due && !choice) return t("table.pass_to", { name: nameOf(due) });
  const names = board.actors.filter((seat) => !seats[seat].picked).map((seat) => seats[seat].name);
  const many = names.length > 2 || (names.length > 1 && names.join("").length > LONG_PROMPT);
  const waiting = many
    ? t("table.waiting_many", { n: names.length })
    : t("table.waiting", { names });
  return choice ? `${waiting} ${t("table.may_change")}` : waiting;
}

/**
 * @param {TablePage} page
 * @param {TableSnapshot} table
 * @param {Link} link
 * @param {number} seat
 * @param {number} round
 */
function hand(page, { game }, link, seat, round) {
  const view = link.table?.view;
  // The next round's hand waits until this round has been played out on the screen.
  const cards = view?.round === round ? view.hand : [];
  const choice = openChoice(page);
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

/** @param {TablePage} page @param {TableSnapshot} table @param {Link} link */
function tools(page, table, link) {
  const hide = iconButton("eye", t("table.hide_hand"), () => passTo(page, null));
  const shared = seatedLinks(page).length > 1;
  // Rows and draft picks follow each other without the notice of hidden hands, which offers this otherwise.
  const inTheOpen = shared && table.board?.ask !== "card";
  return [
    shared && !inTheOpen && hide,
    inTheOpen &&
      coveredLinks(page).length > 0 &&
      iconButton("bot", t("board.take_back_any"), () => chooseSeat(page)),
    !page.stage.playing && mayShowHand(page) && coachButtons(table, link),
  ];
}

/** @param {TablePage} page @param {TableSnapshot} table @param {Link} link */
function action(page, table, link) {
  const choice = openChoice(page);
  if (seatInfo(link)?.covered) {
    return button(t("table.take_back"), () => takeBack(link), { class: "primary" });
  }
  if (!choice?.ready || choice.selected === null) {
    const yours = choice?.picked === null && !choice.sending && !page.stage.playing;
    const words = prompt(page, table);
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

/**
 * Hides every hand while one device goes from player to player.
 * @param {TablePage} page @param {TableSnapshot} table
 */
function hiddenHands(page, table) {
  if (page.stage.playing)
    return h("div.dock-notice", null, h("p", null, t("table.all_watch")), wayBack(page));
  const due = linksDue(page)[0];
  const others = () =>
    openDialog(
      () => t("table.other_hand"),
      (close) => seatedLinks(page).map((link) => showHandButton(page, link, "", close)),
    );
  return h(
    "div.dock-notice",
    null,
    h("p", null, prompt(page, table)),
    due && showHandButton(page, due, "primary go-on"),
    wayBack(page),
    button(t("table.other_hand"), others, {
      class: "quiet",
      key: "others",
      disabled: page.justHidden,
    }),
  );
}

/** @param {Link} link */
function nameOf(link) {
  return seatInfo(link)?.name ?? "";
}

/** The seats on this device that a bot is playing. @param {TablePage} page */
function coveredLinks(page) {
  return seatedLinks(page).filter((link) => seatInfo(link)?.covered);
}

/** @param {Link} link */
function takeBack(link) {
  const seat = seatInfo(link);
  return attempt(async () => seat && link.send("cover", { id: seat.id, on: false }));
}

/** @param {TablePage} page */
function wayBack(page) {
  const [first, ...more] = coveredLinks(page);
  if (!first) return null;
  const props = { class: "way-back", key: "way-back", icon: /** @type {const} */ ("bot") };
  return more.length
    ? button(t("board.take_back_any"), () => chooseSeat(page), props)
    : button(t("board.take_back", { name: nameOf(first) }), () => takeBack(first), props);
}

/** @param {TablePage} page */
function chooseSeat(page) {
  openDialog(
    () => t("board.take_back_any"),
    (close) => {
      const covered = page.table?.status === "playing" ? coveredLinks(page) : [];
      // The game can end, or the seats come back, while this is open.
      if (!covered.length) close();
      return covered.map((link) =>
        button(t("board.take_back", { name: nameOf(link) }), () => takeBack(link).then(close), {
          key: seatOf(link),
        }),
      );
    },
  );
}

/** @param {TablePage} page @param {Link} link @param {string} look @param {() => void} [close] */
function showHandButton(page, link, look, close) {
  const name = nameOf(link);
  const label = [
    avatar(name, seatOf(link) ?? 0),
    h("bdi.name", null, t("table.show_hand", { name })),
  ];
  const open = () => {
    close?.();
    passTo(page, link);
  };
  return button(label, open, { class: look, disabled: page.justHidden });
}

/** A hint, and a private guess and note. @param {TableSnapshot} table @param {Link} link The seat whose hand is open. */
function coachButtons(table, link) {
  const { view, you } = link.table ?? {};
  if (!view?.ask || !you || you.seat === null) return [];
  const { seat, note } = you;
  const written = !!(note?.text || note?.guess?.some(Boolean));
  const unsaved = !!unsavedNote(link);
  const label = t(unsaved ? "board.note_unsaved" : written ? "coach.note_written" : "coach.note");
  return [
    table.settings.hints &&
      iconButton("bulb", t("coach.hint"), () => openHint(link, seat), { key: "hint" }),
    view.ask === "card" &&
      iconButton("pencil", label, () => openNote(link), {
        key: "note",
        class: { "note-written": written, "note-unsaved": unsaved },
      }),
  ];
}

/** @param {Link} link @param {number} seat */
async function openHint(link, seat) {
  const step = link.table?.view?.step;
  // Loaded on demand, to keep the table's first load small.
  const { Consultation } = await whileHere(import("../advice/advice.js"));
  const asking = new Consultation("GET api/tables/{code}/hint", link.call);
  openDialog(
    () => t("coach.hint"),
    () =>
      link.table?.view?.step === step ? asking.render(seat) : h("p", null, t("coach.moved_on")),
  );
}
