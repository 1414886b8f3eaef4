// The list of lessons, and the stars in each.

import { button, linkButton } from "../core/controls.js";
import { h } from "../core/dom.js";
import { icon } from "../core/icons.js";
import { ruby, t } from "../core/text.js";
import { words } from "./words.js";

/** @import { Course } from "../core/shapes.js" */

const STAR = "M12 2.5l2.9 6.2 6.7.8-4.9 4.6 1.3 6.7-6-3.4-6 3.4 1.3-6.7-4.9-4.6 6.7-.8z";

/** @param {number} n @param {number} most */
export function stars(n, most) {
  const each = Array.from({ length: most }, (_, index) =>
    h("svg.icon", { viewBox: "0 0 24 24", class: { earned: index < n } }, h("path", { d: STAR })),
  );
  return h("span.stars", { role: "img", "aria-label": t("practice.stars", { n, most }) }, each);
}

/** Praise once every lesson is passed, or nothing. @param {Course} course */
export function allPassed({ lessons }) {
  const play = h("a", { href: "./" }, ruby("practice.play"));
  const praise = h("span", null, ruby("practice.all_passed"), " ", play);
  return lessons.every((lesson) => lesson.passed) && h("p.success", null, icon("crown"), praise);
}

/**
 * @param {string} paper The address of the worksheet.
 * @param {Course} course
 * @param {{open: (lesson: string | null) => unknown, restart: () => unknown}} actions
 */
export function courseView(paper, course, { open, restart }) {
  const begun = course.lessons.some((lesson) => lesson.asked > 0);
  const start = h("span", null, ruby(begun ? "practice.go_on" : "practice.start"));
  const items = course.lessons.map((lesson, index) => {
    const { name, title, asked, right } = lesson;
    const tally = asked > 0 && h("small", null, ruby("practice.tally", { asked, right }));
    const entry = h(
      "button.lesson",
      { type: "button", class: { passed: lesson.passed }, onclick: () => open(name) },
      h("span.lesson-number", null, index + 1),
      h("span.lesson-title", null, words(title), tally),
      stars(lesson.stars, course.most_stars),
    );
    return h("li", { key: name }, entry);
  });
  return [
    allPassed(course),
    button(start, () => open(null), { class: "primary", id: "start", icon: "play" }),
    h("p.muted", null, ruby("practice.how_it_goes")),
    h("ol.lessons.plain-list", { "aria-label": t("practice.lessons") }, items),
    h(
      "div.actions",
      null,
      linkButton(h("span", null, ruby("practice.worksheet")), paper, {
        icon: "print",
      }),
      begun && button(h("span", null, ruby("practice.forget")), restart, { icon: "again" }),
    ),
  ];
}
