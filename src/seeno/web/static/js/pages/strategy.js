// Strategy lessons. The address names the game, the lesson and the step within it.

import { refocus } from "../coach/scene.js";
import { addEntry, replaceEntry } from "../core/address.js";
import { ApiError, request } from "../core/api.js";
import { button, choice, problem } from "../core/controls.js";
import { h } from "../core/dom.js";
import { GAMES } from "../core/facts.js";
import { redraw, sitePage, startPage } from "../core/page.js";
import { load, save } from "../core/storage.js";
import { ruby, t } from "../core/text.js";
import { listen, onLeave } from "../core/visit.js";
import { ideaView, positionView, worthView } from "../puzzles/lesson.js";
import { lessonList } from "../puzzles/lesson-list.js";
import { finishLesson } from "../puzzles/lesson-marks.js";
import { exerciseOf } from "../puzzles/posed.js";

/** @import { Exercise } from "../coach/puzzles.js" */
/** @import { GameId } from "../core/facts.js" */
/** @import { StrategyCourse } from "../core/shapes.js" */

/**
 * Made afresh by `open`. Step 0 is a lesson's idea; then come its positions, and its worth.
 * @type {{course: StrategyCourse | null, step: number, exercise: Exercise | null, failure: ApiError | null, latestCall: number}}
 */
let state;

function place() {
  const query = new URLSearchParams(location.search);
  const wanted = query.get("game") ?? load("practice.game", "");
  const game = GAMES.find((known) => known === wanted) ?? GAMES[0];
  return { game, lesson: query.get("lesson") || null, step: Number(query.get("step")) };
}

/** @param {GameId} game @param {string | null} lesson */
function address(game, lesson, step = 0) {
  const query = { game, ...(lesson && { lesson }), ...(step > 0 && { step: String(step) }) };
  return `${location.pathname}?${new URLSearchParams(query)}`;
}

/** Back leads from any lesson to the list. @param {GameId} game @param {string | null} lesson */
function go(game, lesson) {
  const move = !lesson === !place().lesson ? replaceEntry : addEntry;
  move(null, address(game, lesson));
  save("practice.game", game);
  return arrive();
}

/** Show what the address names. */
async function arrive() {
  const { game, lesson, step } = place();
  const thisCall = ++state.latestCall;
  const query = new URLSearchParams({ game, ...(lesson && { lesson }) });
  const reply = await request("GET api/strategy", { query }).catch((error) => {
    if (error instanceof ApiError) return error;
    throw error;
  });
  if (thisCall !== state.latestCall) return;
  const wasInLesson = !!state.course?.lesson;
  [state.course, state.failure] = reply instanceof ApiError ? [null, reply] : [reply, null];
  show(step);
  if (wasInLesson && !lesson) document.getElementById("start")?.focus();
}

/** @param {number} step */
function show(step) {
  const positions = state.course?.lesson?.positions ?? [];
  state.step = Number.isInteger(step) && step > 0 && step <= positions.length + 1 ? step : 0;
  const position = positions[state.step - 1];
  state.exercise?.stage.cancel();
  state.exercise = position ? exerciseOf(position.puzzle, { ontry }) : null;
  state.exercise?.start();
  redraw();
  scrollTo(0, 0);
  document.getElementById("lead")?.focus({ preventScroll: true });
}

/** A lesson is finished once its last position has been solved, or its answer seen. */
function ontry() {
  const lesson = state.course?.lesson;
  const isLast = state.step === lesson?.positions.length;
  if (lesson && isLast && state.exercise?.answered) finishLesson(lesson.name);
  // The control that was used is about to go.
  queueMicrotask(refocus);
}

function onward() {
  const { game, lesson } = place();
  replaceEntry(null, address(game, lesson, state.step + 1));
  show(state.step + 1);
}

/** @param {ApiError} error */
function wayOn({ status }) {
  const { game, lesson } = place();
  if (status === 0 || !lesson) return button(t("ui.retry"), arrive);
  return button(t("strategy.lessons"), () => go(game, null));
}

/** @param {typeof state} state */
function render({ course, step, exercise, failure }) {
  const { game } = place();
  const actions = { onward, open: (/** @type {string | null} */ name) => go(game, name) };
  if (course?.lesson) {
    if (exercise) return positionView(course.lesson, step, exercise, actions);
    return step ? worthView(course, course.lesson, actions) : ideaView(course.lesson, actions);
  }
  const games = GAMES.map((id) => /** @type {const} */ ([id, t(`game.${id}`)]));
  return sitePage(
    t("strategy.title"),
    h("p", null, ruby("strategy.intro")),
    choice(t("strategy.game"), games, game, (other) => go(other, null)),
    failure && [problem(failure.message), wayOn(failure)],
    !course && !failure && h("p.muted", null, t("ui.loading")),
    course && lessonList(course, (name) => go(course.game, name)),
  );
}

export const words = ["strategy", "puzzles", "board", "coach", "review", "options"];

export async function open() {
  state = { course: null, step: 0, exercise: null, failure: null, latestCall: 0 };
  startPage(() => render(state));
  listen(window, "popstate", arrive);
  onLeave(() => state.exercise?.stage.cancel());
  await arrive();
}
