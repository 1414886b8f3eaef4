// Puzzles: ?game=GAME for one after another, with &habit=KIND for one kind of mistake, and ?p=CODE
// for the one of a link.

import { refocus } from "../coach/scene.js";
import { entryState, keepInEntry } from "../core/address.js";
import { button, choice, linkButton, problem, shareLink } from "../core/controls.js";
import { h } from "../core/dom.js";
import { GAMES } from "../core/facts.js";
import { attempt, openDialog, redraw, setTitle, sitePage, startPage } from "../core/page.js";
import { currentPlayer, players } from "../core/players.js";
import { load, save } from "../core/storage.js";
import { ruby, t } from "../core/text.js";
import { exerciseOf } from "../puzzles/posed.js";
import { Sitting } from "../puzzles/sitting.js";

/** @import { Exercise } from "../coach/puzzles.js" */
/** @import { GameId } from "../core/facts.js" */
/** @import { Kept, Question } from "../puzzles/sitting.js" */

/** Made afresh by `begin`. @type {{sitting: Sitting, exercise: Exercise | null, link: string | null, waiting: boolean, refusal: string | null}} */
let state;

/** @param {Kept} kept @param {string | null} link The code of the puzzle to begin with. */
function begin(kept, link = null) {
  const sitting = new Sitting(kept, currentPlayer()?.key ?? null, () => {
    if (state.sitting === sitting) remember();
  });
  state = { sitting, exercise: null, link, waiting: false, refusal: null };
  if (!kept.question) return advance();
  if (kept.right !== null) sitting.lookAhead();
  return show(kept.question);
}

/** The address is always the link to the puzzle on screen. */
function remember() {
  const { kept } = state.sitting;
  const { question, game, habit } = kept;
  const query = new URLSearchParams(question ? `p=${question.puzzle.code}` : `game=${game}`);
  if (habit) query.set("habit", habit);
  keepInEntry(kept, `${location.pathname}?${query}`);
  redraw();
}

async function advance() {
  const begun = state;
  Object.assign(begun, { waiting: true, refusal: null });
  redraw();
  await attempt(
    () => begun.sitting.advance(begun.link),
    (message) => {
      begun.refusal = message;
    },
  );
  begun.waiting = false;
  const { question } = begun.sitting.kept;
  if (begun !== state) return;
  if (begun.refusal || !question) return redraw();
  begun.link = null;
  show(question);
  scrollTo(0, 0);
}

/** @param {Question} question */
function show({ puzzle, played }) {
  const { sitting } = state;
  state.exercise = exerciseOf(puzzle, { played, ontry: (right) => sitting.answer(right) });
  state.exercise.start();
  remember();
}

/** @param {GameId} game */
function changeGame(game) {
  save("puzzles.game", game);
  keepInEntry(null, `${location.pathname}?game=${game}`);
  return begin(Sitting.fresh(game, null));
}

/** Where the puzzle comes from, and how hard it is. @param {Question} question */
function label({ source, grade, habit, standing }) {
  const dots = Array.from({ length: standing.grades }, (_, at) =>
    h("span", { class: { lit: at < (grade ?? 0) } }),
  );
  return h(
    "p.puzzle-label",
    null,
    (source === "own" || source === "again") && h("span.tag", null, t(`puzzles.source_${source}`)),
    source === "new" && !!habit && h("span.tag", null, t("puzzles.for_habit")),
    grade !== null && [
      t("puzzles.grade", { n: grade }),
      h("span.grade-dots", { "aria-hidden": true }, dots),
    ],
  );
}

/** What the answer has changed. @param {Kept} kept */
function news({ question, receipt }) {
  if (!question) return null;
  const { puzzle, played, standing } = question;
  const move =
    puzzle.board.ask === "row"
      ? t("coach.the_row", { n: (played ?? 0) + 1 })
      : t("coach.the_card", { card: played ?? 0 });
  const grade = receipt?.standing.grade ?? standing.grade;
  const lines = [
    played !== null && ruby("puzzles.you_played", { move }),
    puzzle.answers.every(({ right }) => right) && ruby("puzzles.all_alike"),
    grade > standing.grade && h("strong", null, ruby("puzzles.level_up", { n: grade })),
    !!receipt?.back_in && ruby("puzzles.back_in", { n: receipt.back_in }),
  ];
  return lines.map((line) => line && h("p.puzzle-news", null, line));
}

/** @param {string} code */
function showLink(code) {
  const { href } = new URL(`puzzles?p=${code}`, document.baseURI);
  openDialog(
    () => t("puzzles.link"),
    () => [h("p", null, t("puzzles.link_about")), shareLink(href)],
  );
}

function gameChoice() {
  const games = GAMES.map((game) => /** @type {const} */ ([game, t(`game.${game}`)]));
  return choice(t("puzzles.game"), games, state.sitting.kept.game, changeGame);
}

/** @param {Exercise} exercise @param {Question} question */
function posed(exercise, question) {
  const { sitting, waiting, refusal } = state;
  const { kept } = sitting;
  const next = t(waiting ? "puzzles.looking" : "review.next_puzzle");
  const onward = [
    button(next, advance, { class: "primary", key: "onward" }),
    problem(refusal),
    news(kept),
  ];
  const share = () => showLink(question.puzzle.code);
  const more = h(
    "div.stack.puzzle-more",
    null,
    h(
      "div.cluster",
      null,
      button(t("puzzles.link"), share, { icon: "link", class: "quiet" }),
      kept.tally.n > 0 && h("span.muted", null, t("puzzles.tally", kept.tally)),
    ),
    !sitting.key && h("p", null, h("a", { href: "you" }, ruby("puzzles.remember"))),
    !!sitting.key &&
      players().length > 1 &&
      h(
        "p",
        null,
        h(
          "a",
          { href: "you" },
          t("puzzles.whose", {
            name: players().find(({ key }) => key === sitting.key)?.name ?? "",
          }),
        ),
      ),
    gameChoice(),
  );
  // Without a keyboard, a ring around the first card would look like a hint.
  if (document.documentElement.dataset.input === "keys") queueMicrotask(refocus);
  return h("div.exercise", { key: question.puzzle.code }, exercise.render({ onward, more }));
}

function unposed() {
  const { sitting, refusal } = state;
  if (!refusal)
    return h(
      "p.coach-waiting",
      { role: "status" },
      t("puzzles.looking"),
      h("small", null, t("coach.warming_up")),
    );
  const others = `puzzles?game=${sitting.kept.game}`;
  const isSpecial = !!(state.link || sitting.kept.habit);
  return [
    problem(refusal),
    h(
      "div.cluster",
      null,
      button(t("review.ask_again"), advance, { icon: "again" }),
      isSpecial && linkButton(t("puzzles.others"), others, { class: "primary" }),
    ),
  ];
}

function render() {
  const { exercise, sitting } = state;
  const { question } = sitting.kept;
  const page = sitePage(
    "",
    h("div.puzzle-bar", null, h("h1", null, t("puzzles.title")), question && label(question)),
    exercise && question ? posed(exercise, question) : unposed(),
  );
  setTitle(t("puzzles.title"));
  return page;
}

export const words = ["board", "coach", "review", "options", "puzzles"];

export function open() {
  const query = new URLSearchParams(location.search);
  const wanted = query.get("game") ?? load("puzzles.game", "");
  const game = GAMES.find((known) => known === wanted) ?? GAMES[0];
  const kept = entryState();
  if (kept?.question) begin(kept);
  else begin(Sitting.fresh(game, query.get("habit")), query.get("p"));
  startPage(render);
}
