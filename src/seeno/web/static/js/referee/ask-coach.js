// Advice for the position on the referee's page: the same as `seeno advise`.

import { Consultation } from "../advice/advice.js";
import { button, choice, problem, select } from "../core/controls.js";
import { h } from "../core/dom.js";
import { facts } from "../core/facts.js";
import { openDialog, redraw } from "../core/page.js";
import { t } from "../core/text.js";
import { BOXES } from "../widgets/games.js";
import { picker, toggled } from "../widgets/picker.js";
import { readNumber } from "../widgets/pieces.js";
import { hasMarker, markedRow } from "./position.js";

/** @import { Desk } from "./desk.js" */

/** @param {Desk} desk */
export function forgetHand(desk) {
  change(desk, { hand: [], seen: [], prize: null, turns: "" });
}

/** @param {Desk} desk */
export function adviceButton(desk) {
  return (
    desk.position.question === "turn" &&
    button(t("coach.advice"), () => open(desk), { icon: "bulb" })
  );
}

/** @param {Desk} desk */
function open(desk) {
  const { game, rows, cards, pot } = desk.position;
  const [fewest, most] = facts.games[game].seats;
  const laid = [...rows.flat(), ...cards];
  change(desk, {
    players: cards.length >= fewest ? cards.length : Math.min(desk.coach.players, most),
    hand: desk.coach.hand.filter((card) => !laid.includes(card)),
    seen: desk.coach.seen.filter((card) => !laid.includes(card)),
    tapping: "hand",
    prize: pot.at(-1) ?? null,
  });
  openDialog(
    () => t("coach.advice"),
    () => content(desk),
  );
}

/** @param {Desk} desk @param {Partial<Desk["coach"]>} changes */
function change(desk, changes) {
  Object.assign(desk.coach, { consultation: null, refusal: null }, changes);
  redraw();
}

/** @param {Desk} desk */
function content(desk) {
  const { game, rows, marker } = desk.position;
  const { hasRows } = BOXES[game];
  if (hasRows && rows.some((row) => !row.length)) return h("p", null, t("coach.rows_first"));
  if (hasMarker(desk.position) && marker === null) return h("p", null, t("referee.marker_first"));
  const [fewest, most] = facts.games[game].seats;
  const counts = Array.from({ length: most - fewest + 1 }, (_, index) => fewest + index);
  const players = select(
    t("coach.players"),
    counts.map((count) => [count, String(count)]),
    desk.coach.players,
    (count) => change(desk, { players: count }),
  );
  const ready = hasRows
    ? desk.coach.hand.length > 0 || !!rowChoice(desk)
    : desk.coach.prize !== null;
  return [
    !rowChoice(desk) && players,
    hasRows ? handForm(desk) : prizeForm(desk),
    problem(desk.coach.refusal),
    button(t("coach.get_advice"), () => ask(desk), { class: "primary", disabled: !ready }),
    desk.coach.consultation && h("div.stack.typed-advice", null, desk.coach.consultation.render(0)),
  ];
}

/** The choice that the ruling waits for, if it does. @param {Desk} desk */
function rowChoice(desk) {
  const { chooser, players = [], board_rows: rows = [], marker } = desk.ruling ?? {};
  const { cards } = desk.position;
  if (chooser === undefined || cards.length < 2) return null;
  return {
    name: players[chooser],
    rows: rows.map((row) => row.cards),
    marker,
    revealed: [...cards.slice(chooser), ...cards.slice(0, chooser)],
  };
}

/** @param {Desk} desk */
function handForm(desk) {
  const chooser = rowChoice(desk);
  const { tapping } = desk.coach;
  const other = tapping === "hand" ? "seen" : "hand";
  const elsewhere = [
    ...desk.position.rows.flat(),
    ...(chooser?.revealed ?? []),
    ...desk.coach[other],
  ];
  const piles = { hand: t("coach.your_hand"), seen: t("coach.cards_seen") };
  const forHand = chooser ? t("coach.row_for", { name: chooser.name }) : t("coach.tap_hand");
  return [
    choice(
      t("coach.tapping"),
      /** @type {const} */ ([
        ["hand", piles.hand],
        ["seen", piles.seen],
      ]),
      tapping,
      (pile) => change(desk, { tapping: pile }),
    ),
    h("p", null, tapping === "hand" ? forHand : t("coach.tap_seen")),
    picker(
      "bulls",
      piles[tapping],
      (card) =>
        change(desk, {
          [tapping]: toggled(desk.coach[tapping], card),
          [other]: desk.coach[other].filter((held) => held !== card),
        }),
      (card) => ({ chosen: desk.coach[tapping].includes(card), used: elsewhere.includes(card) }),
    ),
  ];
}

/** @param {Desk} desk */
function prizeForm(desk) {
  const turns = h("textarea", {
    rows: 3,
    value: desk.coach.turns,
    placeholder: `+9: ${facts.numbers.toReversed().slice(0, desk.coach.players).join(" ")}`,
    /** @param {{currentTarget: HTMLTextAreaElement}} event */
    oninput: (event) => change(desk, { turns: event.currentTarget.value }),
  });
  return [
    h("p", null, t("coach.prize")),
    picker(
      "prizes",
      t("coach.prize"),
      (prize) => change(desk, { prize }),
      (prize) => ({ chosen: prize === desk.coach.prize }),
    ),
    h("label.field", null, h("span", null, t("coach.turns")), turns),
  ];
}

/** @param {Desk} desk */
async function ask(desk) {
  const consultation = BOXES[desk.position.game].hasRows ? askAboutHand(desk) : askAboutPrize(desk);
  if (!consultation) return;
  change(desk, { consultation });
  await consultation.answered;
  document.querySelector(".typed-advice")?.scrollIntoView();
}

/** @param {Desk} desk */
function askAboutHand(desk) {
  const { position } = desk;
  const { players, hand, seen } = desk.coach;
  const { rows = position.rows, marker = markedRow(position), revealed } = rowChoice(desk) ?? {};
  const body = { players, rules: position.rules, hand, seen, rows, marker, revealed };
  return new Consultation("POST api/advise/nimmt", { body });
}

/** @param {Desk} desk */
function askAboutPrize(desk) {
  const { rules, pot } = desk.position;
  const { players } = desk.coach;
  const words = desk.coach.turns
    .normalize("NFKC")
    .split("\n")
    .map((line) => line.split(/[\s,、;:/|]+/).filter(Boolean))
    .filter((line) => line.length);
  const word = words.flat().find((text) => readNumber(text) === null);
  if (word) return change(desk, { refusal: t("coach.not_a_number", { word }) });
  const turns = words.map((line) => line.map(readNumber).map(Number));
  const prize = Number(desk.coach.prize);
  const body = { players, rules, prize, turns, pot: pot.includes(prize) ? pot : [] };
  return new Consultation("POST api/advise/geier", { body });
}
