// One question, and what is said about the answer.

import { button, iconButton, unconfirmedNote } from "../core/controls.js";
import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { ruby, t } from "../core/text.js";
import { allPassed, stars } from "./course.js";
import { picture, rowsAfter } from "./picture.js";
import { words } from "./words.js";

/** @import { AskedQuestion, Course, CourseLesson, CourseWithSolution } from "../core/shapes.js" */
/** @typedef {CourseWithSolution & {choice: number}} Answer */
/** @typedef {{question: AskedQuestion, box: ReturnType<typeof import("./box.js").boxFor>, before: CourseLesson, marking: boolean, marked: number[], answer: Answer | null}} Attempt The box and the lesson are as they stood when it was asked. */
/** @typedef {{mark: (seat: number) => unknown, setMarking: (on: boolean) => unknown, choose: (choice: number) => unknown, next: () => unknown, back: () => unknown, mix: (() => unknown) | null}} Actions */

/** @param {Attempt} attempt @param {Course} course @param {Actions} actions */
export function questionView(attempt, course, actions) {
  const { question, before, answer, marking, marked } = attempt;
  const index = course.lessons.findIndex(({ name }) => name === question.lesson);
  const lesson = course.lessons[index];
  const solved = answer?.solution.picture;
  const asked =
    question.picture.kind === "pot" ? { ...question.picture, left_out: marked } : question.picture;
  const wording = marking && question.marking ? [question.marking] : question.wording;
  const markAgain = h("span", null, ruby("practice.mark_again"));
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
      h("div.felt", null, picture(solved?.kind === "pot" ? solved : asked)),
    ),
    h(
      "div.stack",
      null,
      h(
        "h2",
        { id: "wording", tabindex: -1 },
        wording.map((line) => h("span", null, words(line), " ")),
      ),
      marking ? marks(attempt, actions) : choices(attempt, actions),
      question.marking &&
        !marking &&
        !answer &&
        button(markAgain, () => actions.setMarking(true), { class: "quiet" }),
      answer && verdict(answer, lesson.passed && !before.passed),
      answer && lesson.passed && !before.passed && allPassed(course),
      answer && onward(lesson, actions),
    ),
  );
}

/** @param {CourseLesson} lesson */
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

/** The first step of a question in two: who is left out. @param {Attempt} attempt @param {Actions} actions */
function marks({ question, marked }, { mark, setMarking }) {
  const plays = question.picture.kind === "pot" ? question.picture.plays : [];
  const buttons = plays.map(({ name, card }, seat) =>
    button([marked.includes(seat) && icon("close"), `${name} ${card}`], () => mark(seat), {
      class: "answer",
      "aria-pressed": marked.includes(seat),
    }),
  );
  const done = ruby(marked.length ? "practice.marked_done" : "practice.marked_none");
  return [
    h("div.answers", { key: "marks", role: "group", "aria-labelledby": "wording" }, buttons),
    h(
      "div.actions.onward.after-marks",
      null,
      button(h("span", null, done), () => setMarking(false), { class: "primary" }),
    ),
  ];
}

/** @param {Attempt} attempt @param {Actions} actions */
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
        onclick: () => choose(index),
      },
      (right || wrong) && icon(right ? "check" : "close"),
      h("span", null, words(label)),
      said && h("span.sr-only", null, said),
    );
  });
  return h("div.answers", { role: "group", "aria-labelledby": "wording" }, buttons);
}

/** @param {Answer} answer @param {boolean} justPassed */
function verdict({ corrections, solution }, justPassed) {
  const wrong = corrections.length > 0;
  const steps = solution.steps.map((step) => h("li", null, words(step)));
  const after = solution.picture;
  return h(
    "section.verdict.panel",
    { id: "verdict", tabindex: -1, class: wrong ? "wrong" : "right" },
    h(
      "h2",
      null,
      ruby(wrong ? "practice.wrong" : "practice.right"),
      justPassed && [" ", ruby("practice.passed")],
    ),
    corrections.map((line) => h("p.correction", null, words(line))),
    h("ol.steps", { "aria-label": t("practice.steps") }, steps),
    after.kind === "rows" &&
      after.changed &&
      h("figure.felt", null, h("figcaption", null, ruby("practice.after")), rowsAfter(after)),
    unconfirmedNote(solution.unconfirmed),
  );
}

/** @param {CourseLesson} lesson @param {Actions} actions */
function onward(lesson, { next, mix }) {
  /** @param {string} key */
  const label = (key) => h("span", null, ruby(key));
  return h(
    "div.actions.onward",
    null,
    button(label("practice.next"), next, { class: "primary", id: "next" }),
    mix && lesson.passed && button(label("practice.next_lesson"), mix),
  );
}
