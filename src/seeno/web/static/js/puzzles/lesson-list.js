// The list of a game's strategy lessons.

import { button } from "../core/controls.js";
import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { ruby, t } from "../core/text.js";
import { words } from "../practice/words.js";
import { finishedLessons } from "./lesson-marks.js";

/** @import { StrategyCourse } from "../core/shapes.js" */

/** @param {StrategyCourse} course @param {(lesson: string) => unknown} open */
export function lessonList({ game, lessons }, open) {
  const finished = finishedLessons();
  const waiting = lessons.filter(({ name }) => !finished.includes(name));
  const items = lessons.map(({ name, title }, index) => {
    const passed = finished.includes(name);
    const entry = h(
      "button.lesson",
      { type: "button", class: { passed }, onclick: () => open(name) },
      h("span.lesson-number", null, index + 1),
      h("span.lesson-title", null, words(title)),
      passed && h("span.done", { role: "img", "aria-label": t("strategy.done") }, icon("check")),
    );
    return h("li", { key: name }, entry);
  });
  const start = ruby(waiting.length < lessons.length ? "strategy.go_on" : "strategy.start");
  const puzzles = h("a", { href: `puzzles?game=${game}` }, ruby("strategy.to_puzzles"));
  return [
    waiting.length
      ? button(h("span", null, start), () => open(waiting[0].name), {
          class: "primary",
          id: "start",
          icon: "play",
        })
      : h(
          "p.success",
          null,
          icon("crown"),
          h("span", null, ruby("strategy.all_done"), " ", puzzles),
        ),
    h("ol.lessons.plain-list", { "aria-label": t("strategy.lessons") }, items),
  ];
}
