import { LOOKS } from "../board/cards.js";
import { device } from "../core/api.js";
import {
  button,
  choice,
  field,
  form,
  iconButton,
  linkButton,
  needsComputer,
  problem,
} from "../core/controls.js";
import { h } from "../core/dom.js";
import { facts, GAMES } from "../core/facts.js";
import { adoptOwnerKey } from "../core/owner.js";
import { attempt, confirmFirst, openDialog, redraw, sitePage, startPage } from "../core/page.js";
import { choosePlayer, playerNamed, players } from "../core/players.js";
import { botLevel, levelMenu, prefsForm } from "../core/prefs-form.js";
import { codeForm, createTable, forget, savedTables } from "../core/saved-tables.js";
import { prefs, setPrefs } from "../core/storage.js";
import { t } from "../core/text.js";
import { listen } from "../core/visit.js";

/** @typedef {import("../core/facts.js").GameId} GameId */
/** @typedef {{showAll: boolean}} Home */

const GAMES_SHOWN = 4;

/** @param {GameId} game @param {{guided?: boolean, start?: boolean}} [how] */
function playBots(game, how = {}) {
  const bots = how.guided ? ["easy", "easy"] : Array(3).fill(botLevel());
  const name = prefs().name || t("home.default_name");
  return attempt(() => createTable(game, name, { ...how, bots }));
}

/** @param {GameId} game */
function playFriends(game) {
  /** @type {string | null} */
  let refusal = null;
  /** @param {string | null} name */
  const create = (name) =>
    attempt(
      async () => {
        await createTable(game, name);
        if (name) setPrefs({ name: name.trim() });
      },
      (message) => {
        refusal = message;
      },
    );
  const input = {
    name: "name",
    required: true,
    value: prefs().name,
    autocomplete: "nickname",
    autofocus: true,
  };
  openDialog(
    () => t("home.friends"),
    () => [
      form(
        ({ name }) => create(name),
        { class: "stack" },
        facts.pocket && h("p", null, t("table.about_local")),
        field(t("table.your_name"), input),
        problem(refusal),
        h("button.button.primary", { type: "submit" }, t("home.create")),
      ),
      needsComputer() || [
        h("p.muted", null, t("home.about_tv")),
        button(t("home.create_tv"), () => create(null), { icon: "tv" }),
        linkButton(t("home.many_friends"), "club", { class: "quiet", icon: "people" }),
      ],
    ],
  );
}

/** @param {GameId} game */
function gameTile(game) {
  const cards = LOOKS[game].samples.map(LOOKS[game].taken);
  const [low, high] = facts.games[game].seats;
  return h(
    `section.tile.${game}`,
    { "aria-label": t(`game.${game}`) },
    h(
      "div.felt.tile-top",
      null,
      h(
        "div",
        null,
        h("h2", null, t(`game.${game}`)),
        h("p", null, t(`home.about_${game}`)),
        h("small", null, t(`home.facts_${game}`, { low, high })),
      ),
      h("div.tile-cards", { "aria-hidden": true }, cards),
    ),
    h(
      "div.tile-actions",
      null,
      button(t("home.play_now"), () => playBots(game), { class: "primary" }),
      button(t("home.friends"), () => playFriends(game)),
      button(t("home.guided"), () => playBots(game, { guided: true }), { class: "quiet" }),
      linkButton(t("home.how"), `how/${game}`, { class: "quiet" }),
      facts.pocket &&
        button(t("home.choose_rules"), () => playBots(game, { start: false }), {
          class: "quiet choose-rules",
        }),
    ),
  );
}

/** Newest first. */
function games() {
  const tables = Object.entries(savedTables()).filter(
    ([, table]) => table.game && table.keys.length,
  );
  return tables
    .sort(([, a], [, b]) => (b.at ?? 0) - (a.at ?? 0))
    .map(([code, table]) => ({
      ...table,
      code,
      href: `t/${code}${table.keys.every((key) => key.screen) ? "?tv" : ""}`,
    }));
}

function resumeButton() {
  const [latest] = games();
  const label = () => t("home.carry_on", { game: t(`game.${latest.game}`) });
  return latest?.status === "playing" && linkButton(label(), latest.href, { icon: "play" });
}

/** @param {Home} home */
function yourGames(home) {
  const tables = games();
  const when = new Intl.DateTimeFormat(prefs().language, {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const items = tables.slice(0, home.showAll ? undefined : GAMES_SHOWN).map((table) => {
    const { code, href } = table;
    const finished = table.status === "finished";
    const drop = () =>
      confirmFirst(t("home.forget_question"), t("home.forget"), () => {
        forget(code);
        redraw();
      });
    return h(
      "li.saved-game",
      { key: code },
      h(
        "a",
        { href },
        h(
          "strong",
          null,
          t(`game.${table.game}`),
          " · ",
          t(finished ? "home.finished" : "home.resume"),
        ),
        h("bdi.name.muted", null, [when.format(table.at), ...(table.names ?? [])].join(" · ")),
      ),
      finished && linkButton(t("home.step_through"), `t/${code}/replay`, { class: "quiet" }),
      iconButton("close", t("home.forget_code", { code }), drop),
    );
  });
  const more = () => {
    home.showAll = true;
    redraw();
  };
  return (
    tables.length > 0 &&
    h(
      "section.panel",
      null,
      h("h2", null, t("home.your_games")),
      h("ul.plain-list", null, items),
      items.length < tables.length &&
        button(t("home.show_all", { n: tables.length }), more, { class: "quiet" }),
    )
  );
}

/** On a shared device, whose game it will be must be in sight. */
function playerChoice() {
  const all = players().sort((a, b) => a.name.localeCompare(b.name));
  const options = all.map(
    ({ key, name }) => /** @type {const} */ ([key, h("bdi.name", null, name)]),
  );
  /** @param {string | undefined} chosen */
  const choose = (chosen) => {
    for (const player of all) if (player.key === chosen) choosePlayer(player);
    redraw();
  };
  return (
    all.length > 1 && choice(t("ui.playing_as"), options, playerNamed(prefs().name)?.key, choose)
  );
}

function nameField() {
  return field(t("home.name"), {
    name: "player",
    value: prefs().name,
    placeholder: t("home.default_name"),
    autocomplete: "nickname",
    /** @param {{currentTarget: HTMLInputElement}} event */
    oninput: ({ currentTarget }) => setPrefs({ name: currentTarget.value.trim() }),
    onchange: redraw,
  });
}

/** @param {Home} home */
function render(home) {
  const settings = () => openDialog(() => t("ui.settings"), prefsForm);
  return sitePage(
    "",
    h(
      "div.columns.welcome",
      null,
      h("h1.tagline", null, h("span.site-name", null, "Seeno "), t("home.tagline")),
      !facts.pocket && codeForm(),
    ),
    playerChoice(),
    resumeButton(),
    h("div.columns", null, GAMES.map(gameTile)),
    h(
      "div.setup",
      null,
      nameField(),
      levelMenu(),
      button(t("ui.settings"), settings, { icon: "sliders" }),
    ),
    needsComputer(),
    yourGames(home),
    device.pocket?.section(),
    facts.offers_pocket && linkButton(t("home.pocket_edition"), "pocket/", { icon: "phone" }),
    h("p.muted", null, t("home.unofficial")),
  );
}

export const words = ["home", "table"];

export function open() {
  adoptOwnerKey();
  listen(window, "hashchange", adoptOwnerKey);
  listen(window, "pageshow", redraw);
  const home = { showAll: false };
  startPage(() => render(home));
}
