// Starting a pad, and changing its names and rules later.

import { goTo, showQuery } from "../core/address.js";
import { api } from "../core/api.js";
import { button, choice, field, form, iconButton, problem } from "../core/controls.js";
import { h } from "../core/dom.js";
import { facts, GAMES } from "../core/facts.js";
import { attempt, confirmFirst, openDialog, redraw } from "../core/page.js";
import { rulesForm } from "../core/rules-form.js";
import { load, prefs, randomId, save } from "../core/storage.js";
import { t } from "../core/text.js";
import { checkedInMyBox, letter } from "../referee/position.js";
import { enterMovesOn } from "../widgets/scores.js";
import { changeSetup, pad, padPath, session } from "./session.js";
import { goToPad, shelf, unshelve } from "./shelf.js";

/** @typedef {import("../core/facts.js").GameId} GameId */

/** What was typed for a pad that has not been started. @returns {{game?: GameId, players?: string[], rules?: Record<GameId, import("../core/facts.js").Rules>}} */
function unfinished() {
  return load("pad.new", {});
}

const linkedGame = GAMES.find((game) => game === new URLSearchParams(location.search).get("game"));
const fresh = {
  /** @type {GameId} */
  game: linkedGame ?? unfinished().game ?? "nimmt",
  players: unfinished().players ??
    shelf().find((kept) => kept.token)?.players ?? [prefs().name, "", ""],
  /** @type {Record<GameId, import("../core/facts.js").Rules>} */
  rules: unfinished().rules ?? { nimmt: {}, geier: { ...prefs().box.rules } },
  /** @type {string | null} */
  refusal: null,
};

/** @param {Partial<typeof fresh>} changes */
function change(changes) {
  Object.assign(fresh, { refusal: null, ...changes });
  redraw();
}

/** @param {ReturnType<typeof unfinished>} changes */
function enter(changes) {
  save("pad.new", { ...unfinished(), ...changes });
  if (changes.game) showQuery(`game=${changes.game}`);
  change(changes);
}

export function startScreen() {
  const { game, players, rules } = fresh;
  const [fewest, most] = facts.games[game].seats;
  const games = GAMES.map((id) => /** @type {const} */ ([id, t(`game.${id}`)]));
  const lines = players.map((_, seat) =>
    h(
      "div.field-row",
      null,
      nameField(players, seat, (names) => enter({ players: names })),
      iconButton(
        "trash",
        t("pad.remove_player", { n: seat + 1 }),
        () => enter({ players: players.toSpliced(seat, 1) }),
        { disabled: players.length <= fewest },
      ),
    ),
  );
  const more = { icon: /** @type {const} */ ("plus"), disabled: players.length >= most };
  const options = rulesForm(game, rules[game], (chosen) =>
    enter({ rules: { ...rules, [game]: chosen } }),
  );
  return h(
    "div.pad-start",
    null,
    form(
      begin,
      { class: "panel" },
      h("h2", null, t("pad.new")),
      h("p.muted", null, t("pad.intro")),
      choice(t("referee.game"), games, game, (id) => enter({ game: id })),
      h("div.stack", { onkeydown: enterMovesOn }, lines),
      button(t("referee.add_player"), () => enter({ players: [...players, ""] }), more),
      h("details", null, h("summary", null, t("pad.rules")), options),
      problem(fresh.refusal),
      h("button.button.primary", { type: "submit" }, t("pad.begin")),
    ),
    yourPads(),
  );
}

async function begin() {
  const { game, players } = fresh;
  const rules = fresh.rules[game];
  const setup = { players: named(players), rules, confirmed: checkedInMyBox(game, rules) };
  change({ refusal: null });
  const made = await attempt(
    () => api("api/pads", { body: { game, ...setup } }),
    (refusal) => change({ refusal }),
  );
  if (!made) return;
  save("pad.new", null);
  await goToPad({ code: made.code, token: made.token, game, players: setup.players });
}

/** @param {string[]} players */
function named(players) {
  return players.map((name, seat) => name.trim() || letter(seat));
}

/** @param {string[]} players @param {number} seat @param {(players: string[]) => unknown} onchange */
function nameField(players, seat, onchange) {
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
  const items = shelf().map(({ code, game, players, seen }) =>
    h(
      "li",
      { key: code },
      h(
        "a",
        { href: `pad/${code}` },
        h("strong", null, t(`game.${game}`), " · ", when.format(seen)),
        h("span.name", null, players.join(t("game.comma"))),
      ),
      iconButton("close", t("pad.forget"), () => askToForget(code)),
    ),
  );
  const list = h("ul.plain-list.pad-list", null, items);
  return items.length > 0 && h("section.panel", null, h("h2", null, t("pad.yours")), list);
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

export function forgetOpenPad() {
  unshelve(session.code);
  return goTo("pad");
}

function askToDelete() {
  confirmFirst(t("pad.delete_sure"), t("pad.delete"), () =>
    attempt(async () => {
      await api(padPath(), { method: "DELETE", token: session.token });
      await forgetOpenPad();
    }),
  );
}

export function openSetup() {
  const { game, setup: old } = pad();
  let setup = old;
  /** @type {string | null} */
  let refusal = null;
  /** @param {Partial<typeof old>} changes */
  function edit(changes) {
    [setup, refusal] = [{ ...setup, ...changes }, null];
    redraw();
  }
  /** @param {() => void} close */
  async function apply(close) {
    const wanted = { ...setup, players: named(setup.players) };
    // Cards named for a tie were named for a game of that length.
    if (setup.rules.rounds !== old.rules.rounds) wanted.best_prizes = [];
    const body = { id: randomId(), old, new: wanted };
    const error = await api(padPath("/preview"), { body, token: session.token }).then(
      () => null,
      (e) => e,
    );
    // A bad name is best mended here. Anything else can wait in the outbox.
    refusal = error?.status === 400 ? error.message : null;
    if (refusal) return redraw();
    close();
    return changeSetup(old, wanted);
  }
  openDialog(
    () => t("pad.settings"),
    (close) =>
      form(
        () => apply(close),
        { class: "stack" },
        h(
          "div.name-fields",
          null,
          setup.players.map((_, seat) =>
            nameField(setup.players, seat, (players) => edit({ players })),
          ),
        ),
        rulesForm(game, setup.rules, (rules) =>
          edit({ rules, confirmed: checkedInMyBox(game, rules) }),
        ),
        problem(refusal),
        h("button.button.primary", { type: "submit" }, t("pad.save")),
        button(t("pad.delete"), askToDelete, { class: "quiet", icon: "trash" }),
      ),
  );
}
