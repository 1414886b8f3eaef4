// Papers to print. The address holds every choice, so a link prints the same sheet again.

import { showQuery } from "../core/address.js";
import { ApiError, request } from "../core/api.js";
import { button, choice, field, problem, select } from "../core/controls.js";
import { h } from "../core/dom.js";
import { GAMES } from "../core/facts.js";
import { redraw, setTitle, sitePage, startPage } from "../core/page.js";
import { say, t } from "../core/text.js";
import { listen } from "../core/visit.js";
import { scoreSheet } from "../paper/scores.js";
import { rulingCard, setup, worksheet } from "../paper/sheets.js";
import { boxFor, EDITIONS, hasEditions } from "../practice/box.js";

/** @import { Papers } from "../core/shapes.js" */

const KINDS = ["worksheet", "scores", "card", "setup"];
const USUAL_PLAYERS = 4;
const SHEET_NUMBER = /^\d{1,9}$/;

/** Both are made afresh by `open`. @type {URLSearchParams} */
let query;
/** @type {{papers: Papers | null, failure: string | null, latestCall: number}} */
let state;

/** @template T @param {string} name @param {readonly T[]} known @param {T} [usual] */
function chosen(name, known, usual = known[0]) {
  return known.find((value) => String(value) === query.get(name)) ?? usual;
}

/** @param {Record<string, string | number | null>} changes */
function remember(changes) {
  for (const [name, value] of Object.entries(changes)) {
    if (value === null) query.delete(name);
    else query.set(name, String(value));
  }
  showQuery(query);
  redraw();
}

/** @param {Record<string, string | null>} [changes] */
async function fetchPapers(changes = {}) {
  remember(changes);
  const number = query.get("number")?.normalize("NFKC") ?? "";
  const body = {
    game: chosen("game", GAMES),
    ...boxFor(chosen("edition", EDITIONS)),
    lesson: query.get("lesson"),
    number: SHEET_NUMBER.test(number) ? Number(number) : null,
  };
  const thisCall = ++state.latestCall;
  try {
    const reply = await request("POST api/paper", { body });
    if (thisCall !== state.latestCall) return;
    [state.papers, state.failure] = [reply, null];
    remember({ number: reply.worksheet.number });
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    [state.papers, state.failure] = [null, error.message];
    remember(error.code === "no_such_lesson" ? { lesson: null } : {});
  }
}

/** @param {string} name @param {readonly string[]} values @param {(value: string) => string} key @param {(value: string) => unknown} onchange */
function pick(name, values, key, onchange) {
  const options = values.map((value) => /** @type {const} */ ([value, t(key(value))]));
  const radios = choice(t(`paper.pick_${name}`), options, chosen(name, values), onchange);
  return h(`div.pick-${name}`, null, radios);
}

/** @param {Papers} papers */
function players({ scores }) {
  return chosen("players", scores.seats, USUAL_PLAYERS);
}

/** @param {{currentTarget: HTMLInputElement}} event */
function typeNumber({ currentTarget }) {
  const number = currentTarget.value.normalize("NFKC").trim();
  currentTarget.setCustomValidity(SHEET_NUMBER.test(number) ? "" : t("paper.bad_number"));
  return currentTarget.reportValidity() && fetchPapers({ number });
}

/** The controls of one kind of paper, and the paper. @param {string} kind @param {Papers} papers */
function paperOf(kind, papers) {
  if (kind === "card") return { controls: null, content: rulingCard(papers) };
  if (kind === "setup") return { controls: null, content: setup(papers) };
  if (kind === "scores") {
    const counts = papers.scores.seats.map((n) => /** @type {const} */ ([n, String(n)]));
    return {
      controls: select(t("paper.pick_players"), counts, players(papers), (n) =>
        remember({ players: n }),
      ),
      content: scoreSheet(papers, players(papers)),
    };
  }
  /** @type {[string | null, string][]} */
  const lessons = papers.lessons.map(({ name, title }, index) => [
    name,
    `${index + 1}. ${say(title)}`,
  ]);
  lessons.unshift([null, t("paper.all_lessons")]);
  const controls = [
    select(t("practice.lessons"), lessons, query.get("lesson"), (lesson) =>
      fetchPapers({ lesson }),
    ),
    h(
      "div.field-row",
      null,
      field(t("paper.number"), {
        name: "number",
        inputmode: "numeric",
        value: papers.worksheet.number,
        onchange: typeNumber,
      }),
      button(t("paper.new_questions"), () => fetchPapers({ number: null })),
    ),
  ];
  return { controls, content: worksheet(papers) };
}

/** @param {typeof state} state */
function render({ papers, failure }) {
  const [game, kind] = [chosen("game", GAMES), chosen("sheet", KINDS)];
  const paper = papers && paperOf(kind, papers);
  const controls = h(
    "div.paper-controls.panel",
    null,
    pick(
      "game",
      GAMES,
      (id) => `game.${id}`,
      (id) => fetchPapers({ game: id, lesson: null }),
    ),
    hasEditions(game) &&
      pick(
        "edition",
        EDITIONS,
        (id) => `paper.edition_${id}`,
        (edition) => fetchPapers({ edition }),
      ),
    pick(
      "sheet",
      KINDS,
      (id) => `paper.${id}`,
      (sheet) => remember({ sheet }),
    ),
    paper?.controls,
    !papers && !failure && h("p.muted", null, t("ui.loading")),
    problem(failure),
    failure && button(t("ui.retry"), () => fetchPapers()),
    paper && button(t("paper.print"), () => print(), { class: "primary", icon: "print" }),
  );
  const intro = h("p.paper-intro", null, t("paper.intro"));
  const page = sitePage(t("paper.title"), intro, controls, h("div.sheets", null, paper?.content));
  // Browsers name the PDF after the title.
  setTitle(`${t(`game.${game}`)} · ${t(`paper.${kind}`)}`);
  return page;
}

export const words = ["practice", "paper"];

export async function open() {
  query = new URLSearchParams(location.search);
  state = { papers: null, failure: null, latestCall: 0 };
  startPage(() => render(state));
  listen(window, "seeno:language", () => fetchPapers());
  await fetchPapers();
}
