// One question, and what is said about the answer.

import { button, iconButton, unconfirmedNote } from "../core/controls.js";
import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { ruby, t } from "../core/text.js";
import { allPassed, stars } from "./course.js";
import { picture, rowsAfter } from "./picture.js";
import { words } from "./words.js";

/** @typedef {import("../core/text.js").Message} Message */
/** @typedef {import("./picture.js").Picture} Picture */
/** @typedef {import("./course.js").Lesson} Lesson */
/** @typedef {{lesson: string, seed: number, wording: Message[], picture: Picture, choices: Message[]}} Question */
/** @typedef {{right: number, corrections: (Message | null)[], steps: Message[], picture: Picture, unconfirmed: string[]}} Solution */
/** @typedef {{choice: number, solution: Solution}} Answer */
/** @typedef {{question: Question, box: object, before: Lesson, answer: Answer | null}} Round The box and the lesson are as they stood when it was asked. */
/** @typedef {{choose: (choice: number) => unknown, next: () => unknown, back: () => unknown, mix: (() => unknown) | null}} Actions */

/** @param {Round} round @param {import("./course.js").Course} course @param {Actions} actions */
export function questionView(round, course, actions) {
  const { question, before, answer } = round;
  const index = course.lessons.findIndex(({ name }) => name === question.lesson);
  const lesson = course.lessons[index];
  const solved = answer?.solution.picture;
  const number = h("small", null, t("practice.lesson", { n: index + 1 }));
  return h(
    "main.page.quiz",
    { key: `${question.lesson} ${question.seed}` },
    h(
      "div.quiz-bar",
      null,
      iconButton("back", t("practice.lessons"), actions.back),
      h("h1", { id: "lesson", tabindex: -1 }, number, " ", words(lesson.title)),
      stars(lesson.stars, course.most_stars),
    ),
    h(
      "div.stack",
      null,
      ruleOf(before),
      h("div.felt", null, picture(solved?.kind === "pot" ? solved : question.picture)),
    ),
    h(
      "div.stack",
      null,
      h(
        "h2",
        { id: "wording" },
        question.wording.map((line) => h("span", null, words(line), " ")),
      ),
      choices(round, actions),
      answer && verdict(answer, lesson.passed && !before.passed),
      answer && lesson.passed && !before.passed && allPassed(course),
      answer && onward(lesson, actions),
    ),
  );
}

/** @param {Lesson} lesson */
function ruleOf(lesson) {
  const label = h("span", null, ruby("practice.the_rule"));
  return h(
    "details.lesson-rule",
    { open: lesson.needs_rule },
    h("summary", null, icon("bulb"), label),
    h("p", null, words(lesson.text)),
    unconfirmedNote(lesson.unconfirmed),
  );
}

/** The second tap of a double tap would land on whatever has just appeared. @param {() => unknown} action */
function singleTap(action) {
  return (/** @type {MouseEvent | undefined} */ event = undefined) =>
    (event?.detail ?? 0) > 1 || action();
}

/** @param {Round} round @param {Actions} actions */
function choices({ question, answer }, { choose }) {
  const buttons = question.choices.map((label, index) => {
    const right = index === answer?.solution.right;
    const wrong = index === answer?.choice && !right;
    const said = (right || wrong) && ` (${t(right ? "practice.is_right" : "practice.is_yours")})`;
    return h(
      "button.button.answer",
      {
        type: "button",
        class: { right, wrong },
        disabled: !!answer,
        onclick: singleTap(() => choose(index)),
      },
      (right || wrong) && icon(right ? "check" : "close"),
      h("span", null, words(label)),
      said && h("span.sr-only", null, said),
    );
  });
  return h("div.answers", { role: "group", "aria-labelledby": "wording" }, buttons);
}

/** @param {Answer} answer @param {boolean} justPassed */
function verdict({ choice, solution }, justPassed) {
  const correction = solution.corrections[choice];
  const steps = solution.steps.map((step) => h("li", null, words(step)));
  const after = solution.picture;
  return h(
    "section.verdict.panel",
    { id: "verdict", tabindex: -1, class: correction ? "wrong" : "right" },
    h(
      "h2",
      null,
      ruby(correction ? "practice.wrong" : "practice.right"),
      justPassed && [" ", ruby("practice.passed")],
    ),
    correction && h("p.correction", null, words(correction)),
    h("ol.steps", { "aria-label": t("practice.steps") }, steps),
    after.kind === "rows" &&
      after.changed &&
      h("figure.felt", null, h("figcaption", null, ruby("practice.after")), rowsAfter(after)),
    unconfirmedNote(solution.unconfirmed),
  );
}

/** @param {Lesson} lesson @param {Actions} actions */
function onward(lesson, { next, mix }) {
  /** @param {string} key */
  const label = (key) => h("span", null, ruby(key));
  return h(
    "div.actions.onward",
    null,
    button(label("practice.next"), singleTap(next), { class: "primary", id: "next" }),
    mix && lesson.passed && button(label("practice.next_lesson"), singleTap(mix)),
  );
}
