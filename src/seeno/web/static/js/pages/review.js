// Looking back at a game: a table's (/review?table=CODE, /t/CODE/replay), a player's (?game=ID), a
// file, or a record that was handed over.
// The bookmark says what to show, on arrival and after Back or Forward alike.

import { bookmark, followBookmarks, markAfresh, turnPage } from "../coach/bookmark.js";
import { countableInFile } from "../coach/counting.js";
import { finishedGames } from "../coach/overview.js";
import { PlayOn } from "../coach/play-on.js";
import { Puzzles } from "../coach/puzzles.js";
import { refocus } from "../coach/scene.js";
import { fromImport, fromPlayer, fromRecord, fromTable } from "../coach/source.js";
import { Study } from "../coach/study.js";
import { handedOver, pagePath } from "../core/address.js";
import { button, iconButton, linkButton, problem } from "../core/controls.js";
import { h } from "../core/dom.js";
import { attempt, redraw, setTitle, sitePage, startPage } from "../core/page.js";
import { cleanCode } from "../core/saved-tables.js";
import { isSharedScreen } from "../core/shared-screen.js";
import { randomId } from "../core/storage.js";
import { t } from "../core/text.js";
import { listen } from "../core/visit.js";
import { Importer } from "../sheets/importer.js";
import { stayAtTable } from "../table/latest-game.js";
import { countingButtons } from "../widgets/counting.js";

/** @import { ImportedGame } from "../core/shapes.js" */
/** @typedef {import("../coach/bookmark.js").Bookmark} Bookmark */

class ReviewPage {
  /** @type {Study | null} */
  study = null;
  /** The bookmark's `id` when `study` was opened. @type {string | undefined} */
  opened = undefined;
  /** A screen that covers the review until the way back is taken. @type {Puzzles | PlayOn | null} */
  retry = null;
  /** @type {string | null} */
  refusal = null;
  /** Tells of a newer game at the table. @type {ReturnType<typeof stayAtTable> | null} */
  banner = null;
  importer = new Importer(showFile);
}

/** Made afresh by `open`. @type {ReviewPage} */
let page;

function tableCode() {
  const inPath = pagePath()?.match(/^t\/([^/]+)\/replay$/)?.[1];
  return cleanCode(inPath ?? new URLSearchParams(location.search).get("table") ?? "");
}

function ownGameId() {
  return new URLSearchParams(location.search).get("game") ?? "";
}

/** @param {ImportedGame | null} answer */
function showFile(answer) {
  const file = page.importer.saved();
  const isNew = JSON.stringify(file) !== JSON.stringify(bookmark().file);
  if (isNew) {
    page.opened = randomId();
    markAfresh({ id: page.opened, file });
  }
  const countable = answer?.history.result ? countableInFile(answer.record) : undefined;
  return show(answer && { ...fromImport(answer), countable });
}

async function arrive() {
  const opener = page.retry instanceof Puzzles ? ".try-again" : page.retry && ".play-on";
  page.retry?.stop();
  page.retry = null;
  const { id, seat = null } = bookmark();
  if (id !== page.opened || seat !== (page.study?.seat ?? null)) return openGame();
  await resume();
  const element = opener && document.querySelector(opener);
  if (element instanceof HTMLElement) element.focus({ preventScroll: true });
}

async function openGame() {
  const { id, record, file } = bookmark();
  const code = tableCode();
  page.opened = id;
  await show(null);
  await page.importer.restore(file ?? null);
  if (!record && !code && !ownGameId()) return;
  const source = await attempt(
    () => {
      if (record) return fromRecord(record);
      return code ? fromTable(code) : fromPlayer(ownGameId());
    },
    (message) => {
      if (page.opened === id) page.refusal = message;
    },
  );
  if (source && page.opened === id) await show(source);
}

/** @param {import("../coach/source.js").Source | null} source */
async function show(source) {
  page.study?.stop();
  page.refusal = null;
  const shown = source && new Study(source, (what) => go({ ...bookmark(), ...what }));
  page.study = shown;
  if (!shown) return redraw();
  const { own } = shown.source;
  const asksAtOnce = own.length === 1 && !pagePath()?.endsWith("/replay");
  const resumes = bookmark().scrolled !== undefined;
  await shown.start(bookmark().seat ?? (asksAtOnce ? own[0] : null));
  if (page.study !== shown) return;
  const decision = new URLSearchParams(location.search).get("decision") ?? "";
  if (resumes) await resume();
  else if (decision && shown.review?.decisions[Number(decision)]) {
    shown.stepper?.visit(Number(decision));
  }
}

/** Go back to the puzzle, the game against bots or the part of the page that was showing. */
function resume() {
  const { puzzle, branch, scrolled = 0 } = bookmark();
  const review = page.study?.review;
  if (review && branch) {
    /** @param {object} record */
    const reviewAgain = (record) => go({ id: randomId(), record, seat: review.seat }, "review");
    page.retry = new PlayOn(review, branch, reviewAgain);
  } else if (review?.puzzles[puzzle ?? -1]) page.retry = new Puzzles(review, puzzle ?? 0);
  if (page.retry) {
    page.study?.stepper?.resume(bookmark().place ?? 0);
    return page.retry.start();
  }
  redraw();
  scrollTo(0, scrolled);
}

/** @param {Bookmark} next @param {string} [address] */
function go(next, address) {
  turnPage({ ...next, scrolled: 0 }, address);
  return arrive();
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

/** @param {ReviewPage} state */
function render({ study, retry, refusal, importer }) {
  if (retry) return retryScreen(retry);
  const { record, file } = bookmark();
  const code = tableCode();
  const takesFiles = !code && !record && !ownGameId();
  const review = study?.review;
  const countable = study?.source.countable;
  const table = `t/${code}${isSharedScreen() ? "?tv" : ""}`;
  const another = () => go({ id: randomId() }, "review");
  return sitePage(
    review ? t("review.title_of", { name: review.players[review.seat] }) : t("review.title"),
    !!code && linkButton(t("viewer.to_table"), table, { icon: "back", class: "to-table" }),
    !!ownGameId() && linkButton(t("you.back"), "you", { icon: "back", class: "to-table" }),
    takesFiles && !file && [h("p", null, t("review.about")), finishedGames()],
    takesFiles && importer.render(),
    countable && h("div.actions", null, countingButtons(study.source.history.game, countable)),
    problem(refusal),
    !!refusal && button(t("review.ask_again"), openGame, { icon: "again" }),
    study?.render() ?? (!takesFiles && !refusal && h("p", { role: "status" }, t("ui.loading"))),
    !!record && button(t("review.other_game"), another, { icon: "upload" }),
  );
}

export const words = ["board", "coach", "review", "viewer", "sheet", "capacity", "table", "you"];

export function open() {
  page = new ReviewPage();
  followBookmarks();
  if (!bookmark().id) {
    const handed = handedOver();
    markAfresh({ id: randomId(), record: handed && !tableCode() ? JSON.parse(handed) : undefined });
  }
  startPage(
    () => render(page),
    () => page.banner?.() ?? null,
  );
  if (tableCode()) page.banner = stayAtTable(tableCode());
  history.scrollRestoration = "manual";
  listen(window, "popstate", arrive);
  arrive();
}
