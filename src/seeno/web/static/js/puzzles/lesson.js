// One strategy lesson: its idea, positions to try, and what the tip was measured to be worth.

import { button, iconButton, linkButton } from "../core/controls.js";
import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { setTitle, sitePage } from "../core/page.js";
import { ruby, say, t } from "../core/text.js";
import { words } from "../practice/words.js";

/** @import { Exercise } from "../coach/puzzles.js" */
/** @import { StrategyCourse, StrategyLesson, TipWorth } from "../core/shapes.js" */

/** @typedef {{onward: () => unknown, open: (lesson: string | null) => unknown}} Actions */

/** @param {string} key */
function label(key) {
  return h("span", null, ruby(key));
}

/** @param {StrategyLesson} lesson */
function idea(lesson) {
  return h(
    "p.tip-idea",
    { id: "lead", tabindex: -1 },
    icon("bulb"),
    h("span", null, words(lesson.idea)),
  );
}

/** @param {Actions["open"]} open */
function toList(open) {
  return button(label("strategy.lessons"), () => open(null), { icon: "back" });
}

/** @param {StrategyLesson} lesson @param {...import("../core/dom.js").Child} content */
function readingPage(lesson, ...content) {
  const page = sitePage("", h("div.stack.tip", null, h("h1", null, words(lesson.title)), content));
  setTitle(`${say(lesson.title)} · ${t("strategy.title")}`);
  return page;
}

/** @param {StrategyLesson} lesson @param {Actions} actions */
export function ideaView(lesson, { onward, open }) {
  return readingPage(
    lesson,
    idea(lesson),
    button(label("strategy.try_it"), onward, { class: "primary", id: "start", icon: "play" }),
    toList(open),
  );
}

/** @param {StrategyLesson} lesson @param {number} step From 1. @param {Exercise} exercise @param {Actions} actions */
export function positionView(lesson, step, exercise, { onward, open }) {
  const { positions } = lesson;
  const { warning } = positions[step - 1];
  const count = t("strategy.position", { n: step, of: positions.length });
  const next = label(step < positions.length ? "strategy.next_position" : "strategy.to_worth");
  setTitle(`${say(lesson.title)} · ${count}`);
  const reminder = h(
    "details.still-held.tip-reminder",
    { key: "reminder" },
    h("summary", null, ruby("strategy.remind_me")),
    h("p", null, words(lesson.idea)),
  );
  return h(
    "main.page.tip-position",
    { key: `${lesson.name} ${step}`, class: { warned: !!warning } },
    h(
      "div.retry-bar",
      null,
      iconButton("back", t("strategy.lessons"), () => open(null)),
      h("h1", { id: "lead", tabindex: -1 }, words(lesson.title), " ", h("small", null, count)),
    ),
    warning && h("p.caution", null, icon("warning"), h("span", null, words(warning))),
    h(
      "div.exercise",
      null,
      exercise.render({
        onward: button(next, onward, { class: "primary", key: "onward" }),
        more: reminder,
      }),
    ),
  );
}

/** @param {StrategyCourse} course @param {StrategyLesson} lesson @param {Actions} actions */
export function worthView({ game, lessons }, lesson, { open }) {
  const { worth, habit } = lesson;
  const next = lessons[lessons.findIndex(({ name }) => name === lesson.name) + 1];
  const puzzles = `puzzles?${new URLSearchParams({ game, ...(habit && { habit }) })}`;
  const goOn = next && h("span", null, ruby("strategy.next_lesson"), words(next.title));
  return readingPage(
    lesson,
    h(
      "section.panel",
      null,
      h("h2", { id: "lead", tabindex: -1 }, ruby("strategy.worth")),
      h("p", null, h("strong", null, words(worth.gain))),
      h("p", null, words(worth.limit)),
      h("p", null, ruby("strategy.no_sure_way")),
      method(worth),
    ),
    next && button(goOn, () => open(next.name), { class: "primary", id: "start", icon: "play" }),
    h(
      "div.actions",
      null,
      linkButton(label("strategy.to_puzzles"), puzzles, { icon: "bulb" }),
      toList(open),
    ),
  );
}

/** For grown-ups, so without furigana. @param {TipWorth} worth */
function method(worth) {
  const heads = [
    t("strategy.column_table"),
    t("strategy.column_rounds"),
    t("strategy.column_gain"),
  ];
  const rows = worth.trials.map(({ where, rounds, gain, margin }) =>
    h(
      "tr",
      null,
      h("th", { scope: "row" }, say(where)),
      h("td", null, rounds.toLocaleString("en")),
      h("td", null, `${gain} ± ${margin}`),
    ),
  );
  return h(
    "details.tip-method",
    null,
    h("summary", null, t("strategy.how_measured")),
    h(
      "div.stack",
      null,
      worth.method.map((sentence) => h("p", null, say(sentence))),
      h(
        "table",
        null,
        h(
          "thead",
          null,
          h(
            "tr",
            null,
            heads.map((head) => h("th", { scope: "col" }, head)),
          ),
        ),
        h("tbody", null, rows),
      ),
    ),
  );
}
