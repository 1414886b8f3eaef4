// A club's games: how far each has come, its result, and every change that was made to that.

import { ApiError } from "../core/api.js";
import { button, field, select } from "../core/controls.js";
import { h } from "../core/dom.js";
import { facts } from "../core/facts.js";
import { icon } from "../core/icons.js";
import { redraw } from "../core/page.js";
import { prefs } from "../core/storage.js";
import { t } from "../core/text.js";
import { askInDialog } from "./forms.js";
import { isInPlay } from "./visit.js";

/** @import { ClubGame, ClubSeat, GameChange, TableProgress } from "../core/shapes.js" */
/** @typedef {Pick<import("./visit.js").ClubVisit, "send">} Sender */

/** @param {number | null} score */
function scoreText(score) {
  return score === null ? "" : String(score).replace("-", "−");
}

/** @param {number} at */
function time(at) {
  return new Intl.DateTimeFormat(prefs().language, { timeStyle: "short" }).format(at);
}

/** @param {ClubGame} game */
function title({ table, game }) {
  return [table && t("club.table", { n: table }), t(`game.${game}`)].filter(Boolean).join(" · ");
}

/** @param {ClubGame} game @param {TableProgress} [progress] */
function status(game, progress) {
  if (game.struck) return t("club.struck");
  if (game.finished) return t("club.played_at", { time: time(game.at) });
  if (!progress) return t("club.playing");
  const round = t(`game.round_${game.game}`, { n: progress.round + 1 });
  return progress.turn === null ? round : `${round} · ${t("game.turn", { n: progress.turn + 1 })}`;
}

/** @param {ClubGame} game @param {TableProgress} [progress] @param {import("../core/dom.js").Child} [actions] */
export function gameCard(game, progress, actions) {
  const live = isInPlay(game) && progress;
  /** @type {ClubSeat[]} */
  const seats = live
    ? live.names.map((name, seat) => ({
        name,
        score: live.scores[seat],
        place: null,
        member: null,
        left: false,
      }))
    : game.seats.toSorted((a, b) => (a.place ?? 0) - (b.place ?? 0));
  const lines = seats.map(({ name, score, place }) =>
    h(
      "li",
      null,
      place && h("small", null, place),
      h("bdi", null, name),
      h("b", null, scoreText(score)),
    ),
  );
  return h(
    "li.panel.club-game",
    { key: game.id, class: { struck: game.struck, playing: isInPlay(game) } },
    h(
      "h3",
      null,
      game.played_with !== "import" && icon(game.played_with === "cards" ? "cards" : "phone"),
      title(game),
    ),
    h("p.muted", null, status(game, progress)),
    h("ol.plain-list", null, lines),
    game.changes.map(trace),
    actions,
  );
}

/** @param {GameChange} change */
function trace({ at, what, reason, before }) {
  const when = new Intl.DateTimeFormat(prefs().language, {
    dateStyle: "short",
    timeStyle: "short",
  });
  const scored = before
    .filter(({ place }) => place !== null)
    .toSorted((a, b) => (a.place ?? 0) - (b.place ?? 0));
  const earlier = scored
    .map(({ name, score }) => `${name} ${scoreText(score)}`)
    .join(t("game.comma"));
  const tellsScores = earlier && (what === "corrected" || what === "pad_changed");
  return h(
    "p.muted.trace",
    null,
    t(`club.trace_${what}`, { when: when.format(at) }),
    reason && [" ", h("q", null, reason)],
    tellsScores && [" ", t("club.trace_before", { scores: earlier })],
  );
}

/** @param {Sender} visit @param {ClubGame} game */
export function correctionButtons(visit, game) {
  const { finished, struck } = game;
  const strike = finished ? "club.strike" : "club.call_off";
  return [
    !struck &&
      button(t(finished ? "club.correct" : "club.enter"), () => askForScores(visit, game), {
        class: "quiet",
      }),
    button(
      t(struck ? "club.restore" : strike),
      () => askToStrike(visit, game, struck ? "club.restore" : strike),
      {
        class: "quiet",
        key: "strike",
      },
    ),
  ];
}

/** @param {Sender} visit @param {ClubGame} game @param {string} action The key of its name. */
function askToStrike(visit, game, action) {
  askInDialog(
    title(game),
    t(action),
    () => [
      h("p", null, t(game.struck ? "club.about_restore" : "club.about_strike")),
      reasonField(),
    ],
    ({ reason }) =>
      visit.send("organiser", "strike", { game: game.id, struck: !game.struck, reason }),
  );
}

function reasonField() {
  return field(t("club.reason"), { name: "reason" });
}

/** @param {Sender} visit @param {ClubGame} game */
function askForScores(visit, game) {
  /** @type {number | null} */
  let winner = null;
  /** @type {[number | null, string][]} */
  const winners = [
    [null, t("club.by_scores")],
    ...game.seats.map(({ name }, seat) => /** @type {[number, string]} */ ([seat, name])),
  ];
  const counts = facts.games[game.game].fewest_wins;
  const fields = () => [
    h("p", null, t(`club.scores_${game.game}`)),
    h(
      "div.score-fields",
      null,
      game.seats.map(({ name, score }, seat) =>
        // A phone's number pad has no minus.
        field(h("bdi", null, name), {
          name: `seat${seat}`,
          required: true,
          value: score ?? "",
          inputmode: counts ? "numeric" : null,
        }),
      ),
    ),
    select(t("club.winner"), winners, winner, (seat) => {
      winner = seat;
      redraw();
    }),
    reasonField(),
  ];
  askInDialog(title(game), t("club.save_scores"), fields, async (typed) => {
    const scores = game.seats.map(({ name }, seat) => readScore(typed[`seat${seat}`], name));
    await visit.send("organiser", "correct", {
      game: game.id,
      scores,
      winner,
      changes: game.changes.length,
      reason: typed.reason,
    });
  });
}

/** @param {string} typed @param {string} name */
function readScore(typed, name) {
  const plain = typed
    .normalize("NFKC")
    .trim()
    .replace(/^[−ー–]/, "-");
  if (/^[-+]?\d{1,5}$/.test(plain)) return Number(plain);
  throw new ApiError("bad_score", t("club.bad_score", { name }), 400);
}
