// What was understood of a sheet: in a few lines, and as a form that corrects it.

import { choice, field, select } from "../core/controls.js";
import { h } from "../core/dom.js";
import { facts, GAMES } from "../core/facts.js";
import { t } from "../core/text.js";
import { inWords } from "./choices.js";

/** @import { GameRecord, SheetColumn, Understood } from "../core/shapes.js" */
/** @import { Correct } from "./choices.js" */

const COUNTINGS = ["cards", "rounds", "running", "countdown"];
const MOST_SHOWN = 6;
const DIRECTIONS = ["down", "across"];

/** @param {Understood} understood @param {GameRecord["rules"]} rules */
export function overview({ game, counting, direction, players, columns }, rules) {
  const variants = Object.keys(rules).filter((name) => rules[name] === true);
  const others = columns
    .filter(({ kind, title }) => kind !== "player" && title)
    .map(({ kind, name, title }) => {
      const what = inWords("column", kind);
      const meaning = name ? t("sheet.of", { what, who: name }) : what;
      // Where the players are rows, the word in the corner heads their names, not the rounds.
      const isCorner = direction === "across" && kind === "round";
      const isTitleNeedless = isCorner || title.toLowerCase() === meaning.toLowerCase();
      return h("li", null, !isTitleNeedless && h("span.muted", null, `${title} → `), meaning);
    });
  const unshown = others.splice(MOST_SHOWN).length;
  if (unshown) others.push(h("li.muted", null, t("sheet.more", { n: unshown })));
  /** @param {string} label @param {import("../core/dom.js").Child} value */
  const line = (label, value) => !!value && [h("dt", null, t(label)), h("dd", null, value)];
  return h(
    "dl.understood",
    null,
    line("sheet.game", game && inWords("game", game)),
    line("sheet.variants", variants.length > 0 && inWords("rule", variants.join(" "))),
    line("sheet.players", players.join(t("game.comma"))),
    line("sheet.counting", counting && inWords("counting", counting)),
    line("sheet.others", others.length > 0 && h("ul.plain-list", null, others)),
  );
}

/** @param {Understood} understood @param {Correct} correct */
export function correctionForm(understood, correct) {
  const { game, counting, direction, columns } = understood;
  const mayCountDown = !game || "end_score" in facts.games[game].defaults;
  const countings = COUNTINGS.filter(
    (way) => way !== "countdown" || mayCountDown || way === counting,
  );
  return [
    h(
      "div.sheet-parts",
      null,
      menu("sheet.game", worded("game", GAMES), game, (game) => correct({ game })),
      menu("sheet.counting", worded("counting", countings), counting, (counting) =>
        correct({ counting }),
      ),
      choice(t("sheet.direction"), worded("direction", DIRECTIONS), direction ?? "", (direction) =>
        correct({ direction }),
      ),
    ),
    h(
      "ul.sheet-columns.plain-list",
      null,
      columns.map((column) => columnFields(column, understood, correct)),
    ),
  ];
}

/** @param {string} part @param {string[]} values @returns {[string, string][]} */
function worded(part, values) {
  return values.map((value) => [value, inWords(part, value)]);
}

/**
 * A menu that shows no answer while its part is still open.
 * @param {string} label @param {[string, string][]} options @param {string | null} chosen
 * @param {(value: string) => unknown} onchange
 */
function menu(label, options, chosen, onchange) {
  /** @type {[string, string][]} */
  const open = chosen ? [] : [["", t("sheet.not_known")]];
  return select(t(label), [...open, ...options], chosen ?? "", onchange);
}

/** @param {SheetColumn} column @param {Understood} understood @param {Correct} correct */
function columnFields(column, understood, correct) {
  const { place, title, sample, kind } = column;
  const label = t(`sheet.place_${understood.direction}`, { place, title });
  return h(
    "li",
    { key: place },
    select(label, worded("column", understood.kinds), kind, (kind) =>
      correct({ columns: { [place]: { kind, name: null } } }),
    ),
    kind === "player" && nameField(column, understood, correct),
    understood.of_a_player.includes(kind) && ownerMenu(column, understood, correct),
    h("span.muted", null, sample.join(" / ")),
  );
}

/** @param {SheetColumn} player @param {Understood} understood @param {Correct} correct */
function nameField(player, { columns }, correct) {
  // The player's other columns go by this name too.
  const own = columns.filter(
    (c) => c === player || (c.kind !== "player" && c.name === player.name),
  );
  return field(t("sheet.name"), {
    name: `name-${player.place}`,
    value: player.name,
    /** @param {{currentTarget: HTMLInputElement}} event */
    onchange({ currentTarget }) {
      currentTarget.value = currentTarget.value.trim() || (player.name ?? "");
      const renamed = own.map(({ place, kind }) => [place, { kind, name: currentTarget.value }]);
      correct({ columns: Object.fromEntries(renamed) });
    },
  });
}

/** @param {SheetColumn} column @param {Understood} understood @param {Correct} correct */
function ownerMenu({ place, kind, name }, { players }, correct) {
  /** @type {[string | null, string][]} */
  const owners = players.map((player) => [player, player]);
  return select(t("sheet.whose"), [[null, t("sheet.everyones")], ...owners], name, (name) =>
    correct({ columns: { [place]: { kind, name } } }),
  );
}
