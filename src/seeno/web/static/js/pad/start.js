// Starting a pad, and the list of those on this device.

import { showQuery } from "../core/address.js";
import { request } from "../core/api.js";
import { button, choice, field, form, iconButton, problem } from "../core/controls.js";
import { h } from "../core/dom.js";
import { facts, GAMES } from "../core/facts.js";
import { attempt, confirmFirst, redraw } from "../core/page.js";
import { rulesForm } from "../core/rules-form.js";
import { load, prefs, save } from "../core/storage.js";
import { t } from "../core/text.js";
import { checkedInMyBox, inForce, letter } from "../widgets/games.js";
import { enterMovesOn } from "../widgets/scores.js";
import { goToPad, shelf, shelve, unshelve } from "./shelf.js";

/** @import { GameId, Rules } from "../core/facts.js" */

/** @typedef {{game: GameId, players: string[], rules: Record<GameId, Rules>, countsDown: boolean, refusal: string | null}} Fresh */

/** What was typed for a pad that has not been started. @returns {Partial<Fresh>} */
function unfinished() {
  return load("pad.new", {});
}

/** The start screen's state. @returns {Fresh} */
export function freshPad() {
  const linked = GAMES.find((game) => game === new URLSearchParams(location.search).get("game"));
  const { game, players, rules, countsDown = false } = unfinished();
  return {
    game: linked ?? game ?? "nimmt",
    players: players ?? shelf().find((kept) => kept.token)?.players ?? [prefs().name, "", ""],
    rules: rules ?? { nimmt: {}, geier: { ...prefs().box.rules } },
    countsDown,
    refusal: null,
  };
}

/** @param {Fresh} fresh @param {Partial<Fresh>} changes */
function change(fresh, changes) {
  Object.assign(fresh, { refusal: null, ...changes });
  redraw();
}

/** @param {Fresh} fresh @param {Partial<Fresh>} changes */
function enter(fresh, changes) {
  save("pad.new", { ...unfinished(), ...changes });
  if (changes.game) showQuery(`game=${changes.game}`);
  change(fresh, changes);
}

/** @param {Fresh} fresh */
export function startScreen(fresh) {
  const { game, players, rules } = fresh;
  const [fewest, most] = facts.games[game].seats;
  const games = GAMES.map((id) => /** @type {const} */ ([id, t(`game.${id}`)]));
  const lines = players.map((_, seat) =>
    h(
      "div.field-row",
      null,
      nameField(players, seat, (names) => enter(fresh, { players: names })),
      iconButton(
        "trash",
        t("pad.remove_player", { n: seat + 1 }),
        () => enter(fresh, { players: players.toSpliced(seat, 1) }),
        { disabled: players.length <= fewest },
      ),
    ),
  );
  const more = { icon: /** @type {const} */ ("plus"), disabled: players.length >= most };
  const options = rulesForm(game, rules[game], (chosen) =>
    enter(fresh, { rules: { ...rules, [game]: chosen } }),
  );
  return h(
    "div.pad-start",
    null,
    form(
      () => begin(fresh),
      { class: "panel" },
      h("h2", null, t("pad.new")),
      h("p.muted", null, t("pad.intro")),
      choice(t("referee.game"), games, game, (id) => enter(fresh, { game: id })),
      h("div.stack", { onkeydown: enterMovesOn }, lines),
      button(t("referee.add_player"), () => enter(fresh, { players: [...players, ""] }), more),
      countingChoice(game, rules[game], fresh.countsDown, (countsDown) =>
        enter(fresh, { countsDown }),
      ),
      h("details", null, h("summary", null, t("pad.rules")), options),
      problem(fresh.refusal),
      h("button.button.primary", { type: "submit" }, t("pad.begin")),
    ),
    yourPads(),
  );
}

/** @param {Fresh} fresh */
async function begin(fresh) {
  const { game, players } = fresh;
  const rules = fresh.rules[game];
  const setup = { players: named(players), rules, confirmed: checkedInMyBox(game, rules) };
  change(fresh, { refusal: null });
  const made = await attempt(
    () =>
      request(
        "POST api/pads",
        { body: { game, ...setup, counts_down: fresh.countsDown } },
        ({ code, token }) => shelve({ code, token, game, players: setup.players }),
      ),
    (refusal) => change(fresh, { refusal }),
  );
  if (!made) return;
  save("pad.new", null);
  await goToPad({ code: made.code, token: made.token, game, players: setup.players });
}

/**
 * Offered where a game ends at a score.
 * @param {GameId} game @param {Rules} rules @param {boolean} countsDown @param {(down: boolean) => unknown} onchange
 */
export function countingChoice(game, rules, countsDown, onchange) {
  const { end_score: end, rounds } = inForce(game, rules);
  if (!end || rounds) return null;
  const ways = [false, true].map(
    (down) => /** @type {const} */ ([down, t(down ? "pad.count_down" : "pad.count_up", { end })]),
  );
  return choice(t("pad.counting"), ways, countsDown, onchange);
}

/** @param {string[]} players */
export function named(players) {
  return players.map((name, seat) => name.trim() || letter(seat));
}

/** @param {string[]} players @param {number} seat @param {(players: string[]) => unknown} onchange */
export function nameField(players, seat, onchange) {
  return field(t("pad.player", { n: seat + 1 }), {
    name: `player${seat}`,
    value: players[seat],
    placeholder: letter(seat),
    /** @param {{currentTarget: HTMLInputElement}} event */
    oninput: (event) => onchange(players.with(seat, event.currentTarget.value)),
  });
}

function yourPads() {
  const when = new Intl.DateTimeFormat(prefs().language, { dateStyle: "medium" });
  const items = shelf().map(({ code, token, game, players, seen }) =>
    h(
      "li",
      { key: code },
      h(
        "a",
        { href: `pad/${code}` },
        h("strong", null, t(`game.${game}`), " · ", when.format(seen)),
        h("span.name", null, players.join(t("game.comma"))),
      ),
      facts.pocket
        ? iconButton("trash", t("pad.delete"), () => askToDelete(code, token))
        : iconButton("close", t("pad.forget"), () => askToForget(code)),
    ),
  );
  const list = h("ul.plain-list.pad-list", null, items);
  return items.length > 0 && h("section.panel", null, h("h2", null, t("pad.yours")), list);
}

/** In the pocket site this list is a pad's only home. @param {string} code @param {string | null} token */
function askToDelete(code, token) {
  async function remove() {
    await request("DELETE api/pads/{code}", { path: { code }, token }).catch((error) => {
      // One that is gone already, or not ours to delete, still leaves the list.
      if (![403, 404].includes(error.status)) throw error;
    });
    unshelve(code);
  }
  confirmFirst(t("pad.delete_sure"), t("pad.delete"), () => attempt(remove));
}

/** Without its key a pad can no longer be written on, so the keeper is asked first. @param {string} code */
function askToForget(code) {
  function forget() {
    unshelve(code);
    redraw();
  }
  const isKeeper = shelf().some((kept) => kept.code === code && kept.token);
  return isKeeper ? confirmFirst(t("pad.forget_sure"), t("pad.forget"), forget) : forget();
}
