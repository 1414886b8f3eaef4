// Practice. The server deals, judges and schedules; this device keeps the stars.

import { ApiError, api } from "../core/api.js";
import { button, choice, problem } from "../core/controls.js";
import { h } from "../core/dom.js";
import { GAMES } from "../core/facts.js";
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
import { boxFor, EDITIONS } from "../practice/box.js";
import { courseView } from "../practice/course.js";
import { questionView } from "../practice/question.js";
import { toggled } from "../widgets/picker.js";

/** In the address, in place of a lesson's name: whichever lesson is due. */
const MIXED = "all";

/** @type {import("../practice/course.js").Course | null} */
let course = null;
/** @type {import("../practice/question.js").Round | null} */
let round = null;
/** @type {ApiError | null} */
let failure = null;
let latestCall = 0;
let answering = false;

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

/** @param {string} game @param {string | null} lesson */
function go(game, lesson, box = edition()) {
  const other = game === "geier" && box !== EDITIONS[0] && { edition: box };
  const query = new URLSearchParams({ game, ...other, ...(lesson && { lesson }) });
  const move = !lesson === !place().lesson ? "replaceState" : "pushState";
  history[move](null, "", `${location.pathname}?${query}`);
  save("practice.game", game);
  save("practice.edition", box);
  return arrive();
}

/** The reply, or null if it was refused or a later call has overtaken it. @param {string} path @param {object} [more] */
async function call(path, more) {
  const body = {
    game: place().game,
    ...boxFor(edition()),
    progress: load("practice", null),
    ...more,
  };
  const thisCall = ++latestCall;
  try {
    const reply = await api(`api/practice/${path}`, { body });
    if (path === "answer" || path === "restart") save("practice", reply.progress);
    if (thisCall !== latestCall) return null;
    [course, failure] = [reply, null];
    return reply;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    if (thisCall !== latestCall) return null;
    if (round && error.status === 0) toast(error.message);
    else [course, round, failure] = [null, null, error];
    redraw();
    return null;
  }
}

/** Show what the address names. */
async function arrive() {
  const { lesson } = place();
  if (lesson) return ask(lesson);
  const wasAsking = round !== null;
  round = null;
  await call("lessons");
  redraw();
  if (wasAsking) document.getElementById("start")?.focus();
}

/** @param {string} lesson */
async function ask(lesson) {
  const box = boxFor(edition());
  // The history entry keeps a question until it is answered, so a reload asks the same one.
  const wanted = history.state ?? { lesson: lesson === MIXED ? null : lesson };
  const reply = await call("question", { ...box, ...wanted });
  const before = course?.lessons.find(({ name }) => name === reply?.question.lesson);
  if (!before) return;
  history.replaceState({ lesson: before.name, seed: reply.question.seed }, "");
  const marking = reply.question.marking !== null;
  round = { question: reply.question, box, before, marking, marked: [], answer: null };
  redraw();
  scrollTo(0, 0);
  document.getElementById("lesson")?.focus();
  announce((marking ? [reply.question.marking] : round.question.wording).map(say).join(" "));
}

/** @param {number} seat */
function mark(seat) {
  if (round) round.marked = toggled(round.marked, seat);
  redraw();
}

/** @param {boolean} on */
function setMarking(on) {
  if (round) round.marking = on;
  redraw();
  document.getElementById("wording")?.focus();
}

/** @param {number} choice */
async function choose(choice) {
  if (!round || round.answer || answering) return;
  const { lesson, seed } = round.question;
  answering = true;
  const reply = await call("answer", { ...round.box, lesson, seed, choice, marked: round.marked });
  answering = false;
  if (!reply) return;
  history.replaceState(null, "");
  round.answer = { choice, corrections: reply.corrections, solution: reply.solution };
  redraw();
  const verdict = document.getElementById("verdict");
  verdict?.focus({ preventScroll: true });
  verdict?.scrollIntoView({ block: "nearest" });
  const said = round.answer.corrections.map(say).join(" ");
  announce(said ? `${t("practice.wrong")} ${said}` : t("practice.right"));
}

function restart() {
  confirmFirst(t("practice.forget_question"), t("practice.forget"), async () => {
    await call("restart");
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

function render() {
  const { game, lesson } = place();
  if (round && course) {
    setTitle(`${say(round.before.title)} · ${t("practice.title")}`);
    const mix = lesson === MIXED ? null : () => go(game, MIXED);
    const back = () => go(game, null);
    return questionView(round, course, { mark, setMarking, choose, next: arrive, back, mix });
  }
  const games = GAMES.map((id) => /** @type {const} */ ([id, t(`game.${id}`)]));
  const editions = EDITIONS.map((id) => /** @type {const} */ ([id, t(`paper.edition_${id}`)]));
  const paper = `paper?${new URLSearchParams({ game, ...(game === "geier" && { edition: edition() }) })}`;
  return sitePage(
    t("practice.title"),
    h("p", null, ruby("practice.intro")),
    choice(t("practice.game"), games, game, (other) => go(other, null)),
    game === "geier" &&
      choice(t("paper.pick_edition"), editions, edition(), (other) => go(game, null, other)),
    failure && [problem(failure.message), wayOn(failure)],
    course && courseView(paper, course, { open: (name) => go(game, name ?? MIXED), restart }),
  );
}

await startPage(["practice", "paper"], render);
addEventListener("popstate", arrive);
await arrive();
