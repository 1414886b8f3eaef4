// Switching a group to another game.

import { button } from "../core/controls.js";
import { GAMES } from "../core/facts.js";
import { confirmedByBox, usualRules } from "../core/rules-form.js";
import { t } from "../core/text.js";

/** @typedef {import("../core/facts.js").GameId} GameId */
/** @typedef {{game: GameId, rules: import("../core/facts.js").Rules, confirmed: string[]}} OtherGame */

/**
 * A button for each other game, which is played by this device's usual rules.
 * @param {GameId} current @param {(other: OtherGame) => unknown} switchTo
 */
export function otherGameButtons(current, switchTo) {
  return GAMES.filter((game) => game !== current).map((game) =>
    button(t("table.switch_game", { game: t(`game.${game}`) }), () => {
      const rules = usualRules(game);
      return switchTo({ game, rules, confirmed: confirmedByBox(rules) });
    }),
  );
}
