// The settings of this device.

import { checkbox, choice, select } from "./controls.js";
import { h } from "./dom.js";
import { facts } from "./facts.js";
import { changePrefs } from "./page.js";
import { prefs } from "./storage.js";
import { t } from "./text.js";

/** @type {string[]} */
const NONE = [];

export function prefsForm() {
  const now = prefs();
  /** @template {"speed" | "theme"} Name @param {Name} name @param {(typeof now)[Name][]} values */
  const among = (name, values) =>
    choice(
      t(`ui.${name}`),
      values.map((value) => /** @type {const} */ ([value, t(`ui.${name}_${value}`)])),
      now[name],
      (value) => changePrefs({ [name]: value }),
    );
  const languages = /** @type {const} */ ([
    ["en", h("span", { lang: "en" }, "English")],
    ["ja", h("span", { lang: "ja" }, "日本語")],
  ]);
  return [
    among("speed", ["slow", "normal", "fast"]),
    among("theme", ["auto", "light", "dark"]),
    choice(t("ui.language"), languages, now.language, (language) => changePrefs({ language })),
    h(
      "div",
      null,
      checkbox(t("ui.sound"), now.sound, (sound) => changePrefs({ sound })),
      !facts.pocket &&
        checkbox(t("ui.mute_reactions"), now.muteReactions, (muteReactions) =>
          changePrefs({ muteReactions }),
        ),
      checkbox(t("ui.reduce_motion"), now.motion === "reduced", (on) =>
        changePrefs({ motion: on ? "reduced" : "auto" }),
      ),
    ),
  ];
}

/** The chosen level, or the strongest here: a server shares its settings with its pocket site. */
export function botLevel(own = NONE) {
  const { level, ownBot } = prefs();
  if (own.includes(ownBot)) return ownBot;
  return facts.levels.includes(level) ? level : (facts.levels.at(-1) ?? "");
}

/** The menu of bot levels and the owner's `own` bots, which this device remembers. */
export function levelMenu(own = NONE) {
  /** @type {[string, string][]} */
  const bots = facts.levels.map((level) => [level, t(`game.level_${level}`)]);
  for (const name of own) bots.push([name, `${name} · ${t("table.own_bot")}`]);
  return select(t(own.length ? "table.bot" : "ui.bot_level"), bots, botLevel(own), (level) =>
    changePrefs(own.includes(level) ? { ownBot: level } : { level, ownBot: "" }),
  );
}
