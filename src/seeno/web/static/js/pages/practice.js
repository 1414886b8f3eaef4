// Practice. The server deals, judges and schedules; this device keeps the stars.

import { addEntry, entryState, replaceEntry } from "../core/address.js";
import { ApiError, request } from "../core/api.js";
import { button, choice, problem } from "../core/controls.js";
import { h } from "../core/dom.js";
import { facts, GAMES } from "../core/facts.js";
import {
  announce,
  confirmFirst,
  redraw,
  setTitle,
  sitePage,
  startPage,
  toast,
} from "../core/page.js";
import { load, save } from "../core/storage.js";
import { ruby, say, t } from "../core/text.js";
import { listen } from "../core/visit.js";
import { boxFor, EDITIONS, hasEditions } from "../practice/box.js";
import { courseView } from "../practice/course.js";
import { questionView } from "../practice/question.js";
import { toggled } from "../widgets/picker.js";

/** @import { GameId } from "../core/facts.js" */
/** @import { Course } from "../core/shapes.js" */
/** @import { Attempt } from "../practice/question.js" */

/** In the address, in place of a lesson's name: whichever lesson is due. */
const MIXED = "all";

/** Made afresh by `open`. @type {{course: Course | null, attempt: Attempt | null, failure: ApiError | null, latestCall: number, isAnswering: boolean}} */
let state;

function place() {
  const query = new URLSearchParams(location.search);
  const wanted = query.get("game") ?? load("practice.game", "");
  return { game: GAMES.find((game) => game === wanted) ?? GAMES[0], lesson: query.get("lesson") };
}

function edition() {
  const wanted =
    new URLSearchParams(location.search).get("edition") ?? load("practice.edition", "");
  return EDITIONS.find((known) => known === wanted) ?? EDITIONS[0];
}

/** @param {GameId} game @param {string | null} lesson */
function go(game, lesson, box = edition()) {
  const other = hasEditions(game) && box !== EDITIONS[0] && { edition: box };
  const query = new URLSearchParams({ game, ...other, ...(lesson && { lesson }) });
  const move = !lesson === !place().lesson ? replaceEntry : addEntry;
  move(null, `${location.pathname}?${query}`);
  save("practice.game", game);
  save("practice.edition", box);
  return arrive();
}

/** What every call sends along. */
function learner() {
  return { game: place().game, ...boxFor(edition()), progress: load("practice", null) };
}

/**
 * The reply, or null if it was refused or a later call has overtaken it.
 * @template {Course} Reply @param {Promise<Reply>} call
 */
async function follow(call) {
  const thisCall = ++state.latestCall;
  try {
    const reply = await call;
    if (thisCall !== state.latestCall) return null;
    [state.course, state.failure] = [reply, null];
    return reply;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (thisCall !== state.latestCall) return null;
    if (state.attempt && error.status === 0) toast(error.message);
    else [state.course, state.attempt, state.failure] = [null, null, error];
    redraw();
    return null;
  }
}

/** @template {Course} Reply @param {Reply} reply */
function keepStars(reply) {
  save("practice", reply.progress);
  return reply;
}

/** Show what the address names. */
async function arrive() {
  const { lesson } = place();
  if (lesson) return ask(lesson);
  const wasAsking = state.attempt !== null;
  state.attempt = null;
  await follow(request("POST api/practice/lessons", { body: learner() }));
  redraw();
  if (wasAsking) document.getElementById("start")?.focus();
}

/** @param {string} lesson */
async function ask(lesson) {
  const box = boxFor(edition());
  // The history entry keeps a question until it is answered, so a reload asks the same one.
  const wanted = entryState() ?? { lesson: lesson === MIXED ? null : lesson };
  const body = { ...learner(), ...wanted };
  const reply = await follow(request("POST api/practice/question", { body }));
  const before = reply?.lessons.find(({ name }) => name === reply.question.lesson);
  if (!reply || !before) return;
  const { question } = reply;
  replaceEntry({ lesson: before.name, seed: question.seed });
  state.attempt = { question, box, before, marking: !!question.marking, marked: [], answer: null };
  redraw();
  scrollTo(0, 0);
  document.getElementById("lesson")?.focus();
  announce((question.marking ? [question.marking] : question.wording).map(say).join(" "));
}

/** @param {number} seat */
function mark(seat) {
  if (state.attempt) state.attempt.marked = toggled(state.attempt.marked, seat);
  redraw();
}

/** @param {boolean} on */
function setMarking(on) {
  if (state.attempt) state.attempt.marking = on;
  redraw();
  document.getElementById("wording")?.focus();
}

/** @param {number} choice */
async function choose(choice) {
  const { attempt } = state;
  if (!attempt || attempt.answer || state.isAnswering) return;
  const { lesson, seed } = attempt.question;
  const body = { ...learner(), ...attempt.box, lesson, seed, choice, marked: attempt.marked };
  state.isAnswering = true;
  const reply = await follow(request("POST api/practice/answer", { body }).then(keepStars));
  state.isAnswering = false;
  if (!reply) return;
  replaceEntry(null);
  attempt.answer = { ...reply, choice };
  redraw();
  const verdict = document.getElementById("verdict");
  verdict?.focus({ preventScroll: true });
  verdict?.scrollIntoView({ block: "nearest" });
  const said = reply.corrections.map(say).join(" ");
  announce(said ? `${t("practice.wrong")} ${said}` : t("practice.right"));
}

function restart() {
  confirmFirst(t("practice.forget_question"), t("practice.forget"), async () => {
    await follow(request("POST api/practice/restart", { body: learner() }).then(keepStars));
    redraw();
  });
}

/** Stars that cannot be read are set aside, not destroyed. */
function setAside() {
  save("practice.unread", load("practice", null));
  save("practice", null);
  return arrive();
}

/** @param {ApiError} error */
function wayOn({ code, status }) {
  if (code === "bad_progress") return button(t("practice.forget"), setAside);
  if (status === 0 || !place().lesson) return button(t("ui.retry"), arrive);
  return button(t("practice.lessons"), () => go(place().game, null));
}

/** @param {typeof state} state */
function render({ course, attempt, failure }) {
  const { game, lesson } = place();
  if (attempt && course) {
    setTitle(`${say(attempt.before.title)} · ${t("practice.title")}`);
    const mix = lesson === MIXED ? null : () => go(game, MIXED);
    const back = () => go(game, null);
    return questionView(attempt, course, { mark, setMarking, choose, next: arrive, back, mix });
  }
  const games = GAMES.map((id) => /** @type {const} */ ([id, t(`game.${id}`)]));
  const editions = EDITIONS.map((id) => /** @type {const} */ ([id, t(`paper.edition_${id}`)]));
  const paper = `paper?${new URLSearchParams({ game, ...(hasEditions(game) && { edition: edition() }) })}`;
  const hasVariants = Object.keys(facts.games[game].switches).length > 0;
  return sitePage(
    t("practice.title"),
    h("p", null, ruby("practice.intro")),
    choice(t("practice.game"), games, game, (other) => go(other, null)),
    hasEditions(game) &&
      choice(t("paper.pick_edition"), editions, edition(), (other) => go(game, null, other)),
    hasVariants && h("p.muted", null, ruby("practice.standard_rules")),
    failure && [problem(failure.message), wayOn(failure)],
    !course && !failure && h("p.muted", null, t("ui.loading")),
    course && courseView(paper, course, { open: (name) => go(game, name ?? MIXED), restart }),
  );
}

export const words = ["practice", "paper"];

export async function open() {
  state = { course: null, attempt: null, failure: null, latestCall: 0, isAnswering: false };
  startPage(() => render(state));
  listen(window, "popstate", arrive);
  await arrive();
}
