// Advice for the position on the referee's page: the same as `seeno advise`.

import { Consultation } from "../advice/advice.js";
import { button, choice, problem, select } from "../core/controls.js";
import { h } from "../core/dom.js";
import { facts } from "../core/facts.js";
import { openDialog, redraw } from "../core/page.js";
import { t } from "../core/text.js";
import { picker, toggled } from "../widgets/picker.js";
import { readNumber } from "../widgets/pieces.js";
import { desk } from "./desk.js";

/** Kept from one turn to the next, since most of it stays the same. */
const typed = {
  players: 4,
  /** @type {number[]} */
  hand: [],
  /** @type {number[]} */
  seen: [],
  /** @type {"hand" | "seen"} */
  tapping: "hand",
  /** @type {number | null} */
  prize: null,
  turns: "",
};
/** @type {Consultation | null} */
let asking = null;
/** @type {string | null} */
let refusal = null;

addEventListener("seeno:start-over", () => change({ hand: [], seen: [], prize: null, turns: "" }));

export function adviceButton() {
  return desk.position.question === "turn" && button(t("coach.advice"), open, { icon: "bulb" });
}

function open() {
  const { game, rows, cards, pot } = desk.position;
  const [fewest, most] = facts.games[game].seats;
  const laid = [...rows.flat(), ...cards];
  change({
    players: cards.length >= fewest ? cards.length : Math.min(typed.players, most),
    hand: typed.hand.filter((card) => !laid.includes(card)),
    seen: typed.seen.filter((card) => !laid.includes(card)),
    tapping: "hand",
    prize: pot.at(-1) ?? null,
  });
  openDialog(() => t("coach.advice"), content);
}

/** @param {Partial<typeof typed>} changes */
function change(changes) {
  Object.assign(typed, changes);
  asking = null;
  refusal = null;
  redraw();
}

function content() {
  const { game, rows } = desk.position;
  if (game === "nimmt" && !rows.every((row) => row.length)) {
    return h("p", null, t("coach.rows_first"));
  }
  const [fewest, most] = facts.games[game].seats;
  const counts = Array.from({ length: most - fewest + 1 }, (_, index) => fewest + index);
  const players = select(
    t("coach.players"),
    counts.map((count) => [count, String(count)]),
    typed.players,
    (count) => change({ players: count }),
  );
  const ready = game === "nimmt" ? typed.hand.length > 0 || !!rowChoice() : typed.prize !== null;
  return [
    !rowChoice() && players,
    game === "nimmt" ? handForm() : prizeForm(),
    problem(refusal),
    button(t("coach.get_advice"), ask, { class: "primary", disabled: !ready }),
    asking && h("div.stack.typed-advice", null, asking.render(0)),
  ];
}

/** The choice that the ruling waits for, if it does. */
function rowChoice() {
  const { chooser, players = [], board_rows: rows = [] } = desk.ruling ?? {};
  const { cards } = desk.position;
  if (chooser === undefined || cards.length < 2) return null;
  return {
    name: players[chooser],
    rows: rows.map((row) => row.cards),
    revealed: [...cards.slice(chooser), ...cards.slice(0, chooser)],
  };
}

function handForm() {
  const chooser = rowChoice();
  const { tapping } = typed;
  const other = tapping === "hand" ? "seen" : "hand";
  const elsewhere = [...desk.position.rows.flat(), ...(chooser?.revealed ?? []), ...typed[other]];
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
      (pile) => change({ tapping: pile }),
    ),
    h("p", null, tapping === "hand" ? forHand : t("coach.tap_seen")),
    picker(
      "bulls",
      piles[tapping],
      (card) =>
        change({
          [tapping]: toggled(typed[tapping], card),
          [other]: typed[other].filter((held) => held !== card),
        }),
      (card) => ({ chosen: typed[tapping].includes(card), used: elsewhere.includes(card) }),
    ),
  ];
}

function prizeForm() {
  const turns = h("textarea", {
    rows: 3,
    value: typed.turns,
    placeholder: `+9: ${facts.numbers.toReversed().slice(0, typed.players).join(" ")}`,
    /** @param {{currentTarget: HTMLTextAreaElement}} event */
    oninput: (event) => change({ turns: event.currentTarget.value }),
  });
  return [
    h("p", null, t("coach.prize")),
    picker(
      "prizes",
      t("coach.prize"),
      (prize) => change({ prize }),
      (prize) => ({ chosen: prize === typed.prize }),
    ),
    h("label.field", null, h("span", null, t("coach.turns")), turns),
  ];
}

async function ask() {
  const { game, rules, rows, pot } = desk.position;
  const { players, hand, seen, prize } = typed;
  const words = typed.turns
    .normalize("NFKC")
    .split("\n")
    .map((line) => line.split(/[\s,、;:/|]+/).filter(Boolean))
    .filter((line) => line.length);
  const word = game === "geier" && words.flat().find((text) => readNumber(text) === null);
  if (word) {
    refusal = t("coach.not_a_number", { word });
    return redraw();
  }
  const turns = words.map((line) => line.map(readNumber));
  const chooser = rowChoice();
  const position =
    game === "geier"
      ? { prize, turns, pot: pot.some((card) => card === prize) ? pot : [] }
      : { hand, seen, rows: chooser?.rows ?? rows, revealed: chooser?.revealed };
  asking = new Consultation(`api/advise/${game}`, { body: { players, rules, ...position } });
  redraw();
  await asking.answered;
  document.querySelector(".typed-advice")?.scrollIntoView();
}
