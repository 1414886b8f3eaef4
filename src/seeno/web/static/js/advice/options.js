// The coach's figures for one decision, as hints, reviews and puzzles all show them.

import { playedCard } from "../board/cards.js";
import { h } from "../core/dom.js";
import { say, t } from "../core/text.js";

/** @import { Hint, JudgedDecision, MoveFigures, Sentence } from "../core/shapes.js" */
/** @typedef {Pick<Hint, "game" | "mixes" | "assumes">} Basis */
/** @typedef {Pick<Hint, "ask" | "options" | "why_first"> & {played?: number}} Figures */

// A draft offers up to a hundred cards; a hand is always shown whole.
const LONGEST_HAND = 15;
const SHOWN_OF_MANY = 6;

/** @param {number} figure */
export function amount(figure) {
  return (Math.round(figure * 10) / 10 + 0).toFixed(1).replace("-", "−");
}

/** @param {number} figure */
export function signedAmount(figure) {
  return figure >= 0.05 ? `+${amount(figure)}` : amount(figure);
}

/** Whether it gave up points or chances of winning. @param {Pick<JudgedDecision, "verdict">} judged */
export function isFault({ verdict }) {
  return ["for_points", "slip", "miss"].includes(verdict);
}

/** @param {readonly Sentence[]} messages */
export function sentences(messages) {
  return messages.map(say).join(document.documentElement.lang === "ja" ? "" : " ");
}

/** @param {string} game @param {string} ask @param {number} move @param {number} seat */
export function moveFace(game, ask, move, seat) {
  if (ask === "row") return h("span.row-face", null, t("game.row", { n: move + 1 }));
  return playedCard(game, move, seat);
}

/** Every move, the coach's favourite first. @param {Basis} basis @param {Figures} figures @param {number} seat */
export function optionTable(basis, figures, seat) {
  /** @param {MoveFigures} option */
  const liking = ({ weight, verdict }) => (basis.mixes ? weight : Number(verdict === "best"));
  const sorted = figures.options.toSorted((a, b) => liking(b) - liking(a) || b.value - a.value);
  const why = figures.why_first;
  const whyFirst = why.length > 0 && h("p.muted.why-first", null, sentences(why));
  if (sorted.length <= LONGEST_HAND) return [table(basis, figures, sorted, seat), whyFirst];
  const few = sorted.filter(({ move }, rank) => rank < SHOWN_OF_MANY || move === figures.played);
  return [
    table(basis, figures, few, seat),
    whyFirst,
    h(
      "details",
      null,
      h("summary", null, t("coach.all_options", { n: sorted.length })),
      table(basis, figures, sorted, seat),
    ),
  ];
}

/** Says so where the figures come without the long search.
 * @param {Pick<Hint, "game" | "quick_error">} basis @param {"hint" | "review"} what */
export function quickNote({ game, quick_error: error }, what) {
  if (typeof error !== "number") return null;
  const off = t(`coach.quick_error_${game}`, { amount: amount(error) });
  return h("p.muted.quick-note", null, t(`coach.quick_${what}`, { off }));
}

/** What the figures mean and what they assume. @param {Basis} basis */
export function aboutFigures({ game, assumes }) {
  return h(
    "details.about-figures",
    null,
    h("summary", null, t("coach.about_figures")),
    h("p.muted", null, t(`coach.lead_${game}`)),
    h("p.muted", null, say(assumes)),
  );
}

/** @param {Basis} basis @param {Figures} figures @param {MoveFigures[]} shown @param {number} seat */
function table({ game, mixes }, { ask, options, played }, shown, seat) {
  const values = options.map((option) => option.value);
  const top = Math.max(...values);
  // Small differences must look small, so the bars never span fewer than a few points.
  const span = Math.max(top - Math.min(...values), 4) * 1.08;
  const heaviest = Math.max(...options.map((option) => option.weight));
  /** @param {MoveFigures} option */
  const line = (option) => {
    const { move, value, noise, weight, own, takes, verdict, certain_win: certainWin } = option;
    const risksWin = certainWin === "gives_up" || option.win_loss > 0;
    const tags = [
      move === played && h("strong.tag.played", null, t("coach.tag_played")),
      (verdict === "best" || verdict === "equal") && h("span.tag", null, t(`coach.tag_${verdict}`)),
      certainWin === "keeps" && h("span.tag", null, t("coach.tag_keeps_win")),
      risksWin && h("small.muted", null, t("coach.tag_risks_win")),
    ];
    const lead = [signedAmount(value), h("small", null, ` ±${amount(noise)}`)];
    return h(
      "tr",
      { key: move, class: { played: move === played, faulted: isFault(option) } },
      h(
        "th",
        { scope: "row" },
        h("span", null, moveFace(game, ask, move, seat), h("span.tags", null, tags)),
      ),
      mixes && bar(weight ? percent(weight) : "–", weight / heaviest),
      mixes ? h("td", null, lead) : bar(lead, 1 - (top - value) / span),
      h("td", null, ask === "card" ? percent(takes) : amount(own)),
    );
  };
  const titles = [
    `column_${ask}`,
    ...(mixes ? ["column_mix"] : []),
    "column_value",
    ask === "card" ? `column_takes_${game}` : "column_own",
  ].map((name) => h("th", { scope: "col" }, t(`coach.${name}`)));
  return h(
    `table.data-table.option-table.${game}`,
    { "aria-label": t("coach.options") },
    h("thead", null, h("tr", null, titles)),
    h("tbody", null, shown.map(line)),
  );
}

/** @param {import("../core/dom.js").Child} words @param {number} length From 0 to 1. */
function bar(words, length) {
  return h("td.with-bar", null, words, h("span.bar", { style: { "--length": length } }));
}

/** @param {number} share */
function percent(share) {
  return `${Math.round(share * 100)}%`;
}
