import { h } from "./dom.js";

const PATHS = {
  back: "M15 5l-7 7 7 7",
  next: "M9 5l7 7-7 7",
  arrow: "M3 12h17M14 6l6 6-6 6",
  last: "M7 5l7 7-7 7M18 5v14",
  close: "M6 6l12 12M18 6L6 18",
  check: "M5 12.5l4.5 4.5L19 7.5",
  plus: "M12 5v14M5 12h14",
  menu: "M4 7h16M4 12h16M4 17h16",
  help: "M12 2.5a9.5 9.5 0 1 0 .01 0zM9.3 9.5a2.7 2.7 0 1 1 4 2.4c-.9.5-1.3 1-1.3 2M12 17v.2",
  again: "M4 4v5h5M4.5 9a8 8 0 1 1-.2 5",
  play: "M8 5l11 7-11 7z",
  link: "M10 14a4 4 0 0 0 6 0l3-3a4 4 0 0 0-6-6l-1 1M14 10a4 4 0 0 0-6 0l-3 3a4 4 0 0 0 6 6l1-1",
  download: "M12 4v11M7 10.5l5 5 5-5M5 20h14",
  upload: "M12 16V5M7 9.5l5-5 5 5M5 20h14",
  print: "M7 8V3h10v5M7 17H4V8h16v9h-3M7 13h10v8H7z",
  phone: "M7 2.5h10v19H7zM11 18h2",
  tv: "M3 5h18v12H3zM8 21h8",
  people:
    "M9 4a3.5 3.5 0 1 0 .01 0zM2.5 20a6.5 6 0 0 1 13 0M16 4.5a3.3 3.3 0 0 1 0 6.3M18 14.5c2 1 3.5 3 3.5 5.5",
  person: "M12 3.5a4 4 0 1 0 .01 0zM4.5 21a7.5 6.5 0 0 1 15 0",
  cards: "M10 4h10v15H10zM10 6.5L3.5 8l3.2 13.5L17 19",
  puzzle: "M4 8h4.5a2.5 2.5 0 1 1 3 0H16v4.5a2.5 2.5 0 1 1 0 3V20H4v-4.5a2.5 2.5 0 1 0 0-3z",
  bot: "M5 8h14v11H5zM12 8V4M9.5 12.5v1.5M14.5 12.5v1.5M2 12v3M22 12v3",
  smile: "M12 2.5a9.5 9.5 0 1 0 .01 0zM9 9v1.2M15 9v1.2M8 14a4.5 4.5 0 0 0 8 0",
  crown: "M4 18L3 7l5 4 4-6 4 6 5-4-1 11z",
  away: "M20 14A8.5 8.5 0 1 1 10 4a7 7 0 0 0 10 10z",
  warning: "M12 3l10 18H2zM12 10v5M12 18v.2",
  clock: "M12 3a9 9 0 1 0 .01 0zM12 7v5l3.5 2",
  eye: "M2 12s3.5-7 10-7 10 7 10 7-3.5 7-10 7S2 12 2 12zM12 9a3 3 0 1 0 .01 0z",
  pencil: "M4 20l1-4.5L16.5 4 20 7.5 8.5 19zM14 6.5l3.5 3.5",
  scales: "M12 4v16M7 20h10M4 7h16M5 7l-3 7h6zM19 7l-3 7h6z",
  book: "M12 6C9 4 6 4 3 5v14c3-1 6-1 9 1 3-2 6-2 9-1V5c-3-1-6-1-9 1zv14",
  bulb: "M9 17c0-3-3-4-3-8a6 6 0 1 1 12 0c0 4-3 5-3 8zM10 21h4",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  sliders: "M4 7h16M4 17h16M9 4v6M15 14v6",
};

/** @typedef {keyof typeof PATHS} IconName */

/** A picture that only decorates: its button or neighbour carries the words. @param {IconName} name */
export function icon(name) {
  return h(
    "svg.icon",
    { viewBox: "0 0 24 24", "aria-hidden": true },
    h("path", { d: PATHS[name] }),
  );
}
