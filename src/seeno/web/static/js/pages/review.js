// The coach's review of a finished table (?table=CODE), a file, or a record that was handed over.

import { avatar, playerName } from "../board/cards.js";
import { waiting } from "../coach/advice.js";
import { PlayOn } from "../coach/play-on.js";
import { Puzzles } from "../coach/puzzles.js";
import { report } from "../coach/report.js";
import { refocus } from "../coach/scene.js";
import { fromFile, fromTable } from "../coach/source.js";
import { Walk } from "../coach/walk.js";
import { ApiError } from "../core/api.js";
import { button, iconButton, linkButton, problem } from "../core/controls.js";
import { h } from "../core/dom.js";
import { announce, redraw, setTitle, sitePage, startPage } from "../core/page.js";
import { handedOver } from "../core/storage.js";
import { say, t } from "../core/text.js";
import { cleanCode, savedTables } from "../table/saved.js";

/** @typedef {import("../coach/source.js").Source} Source */

const GAMES_OFFERED = 5;

const code = cleanCode(new URLSearchParams(location.search).get("table") ?? "");

/** @type {Source | null} */
let source = null;
/** @type {Walk | null} */
let walk = null;
/** A screen that covers the review until the way back is taken. @type {Puzzles | PlayOn | null} */
let retry = null;
/** While the server works. @type {import("../coach/source.js").Progress | null} */
let progress = null;
/** @type {string | null} */
let refusal = null;
let scrolled = 0;

/** @param {() => Promise<void>} work */
async function whileWaiting(work) {
  refusal = null;
  walk = null;
  progress = { done: 0, of: 0 };
  redraw();
  try {
    await work();
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    refusal = error.message;
  }
  progress = null;
  redraw();
}

/** @param {Promise<Source>} opening @param {number} [seat] */
function open(opening, seat) {
  source = null;
  return whileWaiting(async () => {
    source = await opening;
    const whose = seat ?? (source.own.length === 1 ? source.own[0] : null);
    if (whose !== null) await review(source, whose);
  });
}

/** @param {Source} from @param {number} seat */
async function review(from, seat) {
  const found = await from.review(seat, (news) => {
    progress = news;
    redraw();
  });
  /** @param {object} record */
  const reviewAgain = (record) => {
    scrolled = 0;
    history.back();
    open(fromFile(JSON.stringify(record)), seat);
  };
  walk = new Walk(found, from, (place) => cover(new PlayOn(found, place, reviewAgain)));
  walk.go(0);
  announce(found.say.map(say).join(" "));
}

/** The browser's own Back button leaves it, too. @param {Puzzles | PlayOn} screen */
function cover(screen) {
  walk?.go(walk.at);
  scrolled = scrollY;
  history.pushState(null, "", location.href);
  retry = screen;
  screen.start();
}

function uncover() {
  if (!retry) return;
  const opener = retry instanceof Puzzles ? ".try-again" : ".play-on";
  retry.stop();
  retry = null;
  redraw();
  scrollTo(0, scrolled);
  /** @type {HTMLElement | null} */ (document.querySelector(opener))?.focus({
    preventScroll: true,
  });
}

/** @param {Puzzles | PlayOn} screen */
function retryScreen(screen) {
  setTitle(screen.title);
  queueMicrotask(refocus);
  const back = iconButton("back", t("review.back"), () => history.back());
  return h(
    "main.page.retry",
    null,
    h("div.retry-bar", null, back, h("h1", null, screen.title)),
    screen.render(),
  );
}

/** @param {Walk} shown */
function reviewScreen(shown) {
  const { players, seat } = shown.review;
  const chooseAgain = () => {
    shown.stage.cancel();
    walk = null;
    redraw();
  };
  return sitePage(
    t("review.title_of", { name: players[seat] }),
    report(shown, () => cover(new Puzzles(shown.review, () => history.back()))),
    h(
      "div.actions",
      null,
      button(t("review.other_player"), chooseAgain, { icon: "people" }),
      toTable(),
    ),
  );
}

function toTable() {
  return !!code && linkButton(t("viewer.to_table"), `t/${code}`, { icon: "back" });
}

/** @param {import("../coach/source.js").Progress} state */
function progressPanel({ done, of }) {
  return h(
    "div.panel",
    null,
    done ? h("p", null, t("review.progress", { done, of })) : waiting(t("coach.thinking")),
    h("progress", {
      key: done > 0,
      "aria-label": t("coach.thinking"),
      ...(done && { max: of, value: done }),
    }),
  );
}

/** @param {Source} from */
function whosePanel(from) {
  const buttons = from.players.map((name, seat) =>
    button([avatar(name, seat), playerName(name)], () => whileWaiting(() => review(from, seat))),
  );
  return h(
    "section.panel",
    null,
    h("h2", null, t("review.whose")),
    h("div.actions.whose", null, buttons),
  );
}

function gamePanel() {
  const input = h("input", {
    type: "file",
    /** @param {{currentTarget: HTMLInputElement}} event */
    onchange: ({ currentTarget: { files } }) => files?.[0] && open(fromFile(files[0])),
  });
  const finished = Object.entries(savedTables())
    .filter(([, table]) => table.status === "finished")
    .sort(([, a], [, b]) => (b.at ?? 0) - (a.at ?? 0))
    .slice(0, GAMES_OFFERED)
    .map(([table, { game, names = [] }]) =>
      linkButton(`${t(`game.${game}`)} · ${names.join(t("game.comma"))}`, `review?table=${table}`),
    );
  return h(
    "section.panel",
    null,
    source ? h("h2", null, t("review.other_game")) : h("p", null, t("review.about")),
    finished.length > 0 && [h("p.muted", null, t("review.your_games")), finished],
    h("label.field", null, h("span", null, t("viewer.choose_file")), input),
    h("p.muted", null, t("viewer.about_files")),
  );
}

function render() {
  if (retry) return retryScreen(retry);
  if (walk) return reviewScreen(walk);
  if (progress) return sitePage(t("review.title"), progressPanel(progress));
  return sitePage(
    t("review.title"),
    problem(refusal),
    source && whosePanel(source),
    toTable() || gamePanel(),
  );
}

await startPage(["board", "coach", "review", "viewer", "sheet"], render);
history.scrollRestoration = "manual";
addEventListener("popstate", uncover);
const handed = handedOver("review");
if (code) open(fromTable(code));
else if (handed) open(fromFile(handed));
