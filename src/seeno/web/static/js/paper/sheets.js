// What is printed: the worksheet and its key, the ruling card, and the set-up.

import { h } from "../core/dom.js";
import { ruby, say, t } from "../core/text.js";
import { picture, rowsAfter } from "../practice/picture.js";
import { words } from "../practice/words.js";

/** @import { Child } from "../core/dom.js" */
/** @import { Papers, Sentence, SolvedQuestion, StatedRule, WorkedExample } from "../core/shapes.js" */

const LETTERS = "ABCD";

/** A page, or several, that starts on a fresh piece of paper. @param {string} kind @param {Papers} papers @param {Child} aside @param {...Child} content */
export function sheet(kind, { game, edition }, aside, ...content) {
  const box = edition && h("small", null, " ", ruby(`paper.edition_${edition}`));
  const title = h("h2", null, t(`game.${game}`), " · ", ruby(`paper.${kind}`), box);
  return h(
    `article.sheet.${kind}-sheet`,
    null,
    h("header", null, title, h("p", null, aside)),
    content,
  );
}

/** A label and a line to write on. @param {string} key */
export function blank(key) {
  return h("span.blank", null, h("span", null, ruby(key)));
}

/** @param {Papers} papers */
export function worksheet(papers) {
  const { lessons } = papers;
  const { number, lesson, questions } = papers.worksheet;
  const index = lessons.findIndex(({ name }) => name === lesson);
  // A function, since an element can stand in only one of the two headers.
  const numbered = () => [
    index < 0
      ? ruby("paper.all_lessons")
      : [t("practice.lesson", { n: index + 1 }), " ", words(lessons[index].title)],
    " · ",
    ruby("paper.sheet_number", { n: number }),
  ];
  const solutions = questions.map((question) => question.solution);
  const asked = questions.flatMap((question) =>
    lessons.filter(({ name }) => name === question.lesson),
  );
  const items = questions.map((question, index) => questionEntry(question, asked[index]));
  const keys = questions.map((question, index) => keyEntry(question, say(asked[index].title)));
  return [
    sheet(
      "worksheet",
      papers,
      numbered(),
      h(
        "p.fill-in",
        null,
        h("span", null, ruby("paper.circle")),
        blank("paper.name"),
        blank("paper.date"),
      ),
      footnote(asked),
      h("ol.questions.plain-list", null, items),
    ),
    sheet("key", papers, numbered(), h("ol.keys.plain-list", null, keys), footnote(solutions)),
  ];
}

/** It bears its lesson's mark, since the mark of its answer would be a clue. @param {SolvedQuestion} question @param {StatedRule} lesson */
function questionEntry({ marking, wording, picture: shown, choices }, lesson) {
  const options = choices.map((label, index) =>
    h("li", null, h("b", null, LETTERS[index]), h("span", null, words(label))),
  );
  return h(
    "li",
    null,
    h(
      "h3",
      null,
      h("span", null, sentences(marking ? [marking, ...wording] : wording), mark(lesson)),
    ),
    picture(shown),
    h("ul.options.plain-list", null, options),
  );
}

/** @param {SolvedQuestion} question @param {Child} lesson */
function keyEntry({ choices, solution }, lesson) {
  const answer = [LETTERS[solution.right], ": ", say(choices[solution.right]), mark(solution)];
  const said = solution.corrections.map((correction) => correction && say(correction));
  const corrections = [...new Set(said)].map((sentence) => {
    const letters = [...LETTERS].filter((_, index) => said[index] === sentence).join("/");
    return (
      sentence && h("li", null, h("b", null, t("paper.if_chosen", { letters })), " ", sentence)
    );
  });
  return h(
    "li",
    null,
    h("h3", null, h("span", null, answer), h("small", null, lesson)),
    h("p", null, solution.steps.map(say).join(" ")),
    h("ul.corrections.plain-list", null, corrections),
  );
}

/** @param {Papers} papers */
export function rulingCard(papers) {
  const { steps, cases, examples } = papers.card;
  return sheet(
    "card",
    papers,
    ruby("paper.card_aside"),
    h("ol.entries.plain-list", null, steps.map(entry)),
    h("ul.cases.plain-list", null, cases.map(entry)),
    h("ul.examples.plain-list", { "aria-label": t("paper.examples") }, examples.map(example)),
    footnote([...steps, ...cases, ...examples]),
  );
}

/** @param {WorkedExample} shown */
function example(shown) {
  const { before, after, steps } = shown;
  const pictures =
    after.kind === "rows"
      ? [picture(before), h("span.then", { "aria-hidden": true }, "→"), rowsAfter(after)]
      : picture(after);
  return h(
    "li",
    null,
    h("div.before-after", null, pictures),
    h("p", null, sentences(steps), mark(shown)),
  );
}

/** @param {Papers} papers */
export function setup(papers) {
  const { about, steps, checklist, layout } = papers.setup;
  const options = ["back", "plays", "all_again"].map((name) =>
    tickBox(ruby(`paper.accident_${name}`)),
  );
  const checks = checklist.map((rule) => tickBox(blank(`paper.check_${rule}`)));
  return sheet(
    "setup",
    papers,
    words(about),
    h("div.layout", null, picture(layout)),
    h("ol.entries.plain-list", null, steps.map(entry)),
    box("accident", [...options, tickBox(blank("paper.accident_other"))]),
    checks.length > 0 && box("my_box", checks),
    footnote(steps),
  );
}

/** @param {string} name @param {Child} items */
function box(name, items) {
  return h(
    "section.box",
    null,
    h("h3", null, h("span", null, ruby(`paper.${name}`))),
    h("p", null, ruby(`paper.${name}_text`)),
    h("ul.plain-list", null, items),
  );
}

/** @param {Child} label */
function tickBox(label) {
  return h("li.tick", null, h("span", null, label));
}

/** @param {StatedRule} shown */
function entry(shown) {
  const title = h("h3", null, h("span", null, words(shown.title), mark(shown)));
  return h("li", null, title, h("p", null, words(shown.text)));
}

/** @param {Sentence[]} messages */
function sentences(messages) {
  return messages.map((message, index) => [index > 0 && " ", words(message)]);
}

/** @param {{unconfirmed: string[]}} item */
export function mark({ unconfirmed }) {
  return unconfirmed.length > 0 && `\u00a0${t("paper.mark")}`;
}

/** What the marks on these items mean, or nothing. @param {{unconfirmed: string[]}[]} items */
export function footnote(items) {
  const names = new Set(items.flatMap((item) => item.unconfirmed));
  const rules = [...names].map((rule) => t(`game.rule_${rule}`));
  return (
    names.size > 0 &&
    h(
      "p.footnote",
      null,
      `${t("paper.mark")} `,
      words({ key: "game.unconfirmed", params: { rules } }),
    )
  );
}
