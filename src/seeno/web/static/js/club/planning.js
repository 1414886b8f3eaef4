// The organiser's seating: what to play, the plan, and moving people in it.

import { button, choice, select } from "../core/controls.js";
import { h } from "../core/dom.js";
import { facts, GAMES } from "../core/facts.js";
import { openDialog, redraw } from "../core/page.js";
import { confirmedByBox, rulesForm, usualRules } from "../core/rules-form.js";
import { load, save } from "../core/storage.js";
import { t } from "../core/text.js";

/** @import { PlannedTable, SeatingPlan, ShownMember } from "../core/shapes.js" */
/** @import { GameId, Rules } from "../core/facts.js" */
/** @typedef {import("./visit.js").ClubVisit} ClubVisit */
/** @typedef {{game: GameId, rules: Partial<Record<GameId, Rules>>, size: number, by: "mixing" | "standing"}} Wishes */

/** What the organiser chose last, on this device. @returns {Wishes} */
function wishes() {
  return { game: GAMES[0], rules: {}, size: 5, by: "mixing", ...load("seating", {}) };
}

/** @param {Partial<Wishes>} changes */
function wish(changes) {
  save("seating", { ...wishes(), ...changes });
  redraw();
}

/** @param {ClubVisit} visit */
export function seatingPanel(visit) {
  const { plan } = visit.club;
  return h(
    "section.panel.seating",
    null,
    h("h2", null, t("club.next_games")),
    plan ? planned(visit, plan) : wishesForm(visit),
  );
}

/** @param {ClubVisit} visit */
function wishesForm(visit) {
  const { game, by, rules: all } = wishes();
  const rules = all[game] ?? usualRules(game);
  const [least, most] = facts.games[game].seats;
  const size = Math.min(wishes().size, most);
  const sizes = Array.from({ length: most - least + 1 }, (_, more) => least + more);
  const n = visit.waiting.length;
  const seat = () =>
    visit.organise("plan", { game, rules, confirmed: confirmedByBox(rules), size, by });
  const ways = /** @type {const} */ (["mixing", "standing"]);
  return [
    choice(
      t("club.game"),
      GAMES.map((id) => /** @type {const} */ ([id, t(`game.${id}`)])),
      game,
      (other) => wish({ game: other }),
    ),
    choice(
      t("club.by"),
      ways.map((way) => /** @type {const} */ ([way, t(`club.by_${way}`)])),
      by,
      (way) => wish({ by: way }),
    ),
    select(
      t("club.size"),
      sizes.map((one) => /** @type {const} */ ([one, t("club.about_size", { n: one })])),
      size,
      (one) => wish({ size: one }),
    ),
    h(
      "details",
      null,
      h("summary", null, t("club.rules")),
      rulesForm(game, rules, (changed) => wish({ rules: { ...all, [game]: changed } })),
    ),
    n < least
      ? h("p.muted", null, t("club.too_few", { n, least }))
      : button(t("club.seat", { n }), seat, { class: "primary", icon: "people" }),
  ];
}

/** @param {ClubVisit} visit @param {SeatingPlan} plan */
function planned(visit, plan) {
  const tables = plan.tables.filter(({ members }) => members.length > 0);
  const seated = tables.flatMap(({ members }) => members);
  const left = visit.waiting.filter(({ id }) => !seated.includes(id));
  /** @param {ShownMember} member */
  const mover = (member) =>
    button(
      [h("bdi", null, member.name), !member.phone && h("small", null, t("club.no_phone"))],
      () => askWhereTo(visit, member, tables),
      { key: member.id },
    );
  const ways = /** @type {const} */ ([
    [false, t("club.phones")],
    [true, t("club.cards")],
  ]);
  /** @param {PlannedTable} table */
  const panel = ({ number, members, cards }) =>
    h(
      "li.planned-table",
      { key: number },
      choice(t("club.table", { n: number }), ways, cards, (chosen) =>
        visit.organise("plan/table", { table: number, cards: chosen }),
      ),
      h("div.names", null, visit.club.members.filter(({ id }) => members.includes(id)).map(mover)),
    );
  return [
    h("p", null, t("club.about_plan", { game: t(`game.${plan.game}`) })),
    h("ol.plain-list.club-tables", null, tables.map(panel)),
    left.length > 0 && [h("h3", null, t("club.unseated")), h("div.names", null, left.map(mover))],
    h(
      "div.actions",
      null,
      button(t("club.start"), () => visit.organise("plan/start", {}), {
        class: "primary",
        icon: "play",
        disabled: !tables.length,
      }),
      button(t("club.discard"), () => visit.organise("plan/discard", {})),
    ),
  ];
}

/** @param {ClubVisit} visit @param {ShownMember} who @param {PlannedTable[]} tables */
function askWhereTo(visit, { id: member, name }, tables) {
  /** @param {string} words @param {number | "new" | null} table @param {boolean} [disabled] */
  const to = (words, table, disabled) =>
    button(
      words,
      () => {
        close();
        return visit.organise("plan/move", { member, table });
      },
      { disabled, key: words },
    );
  const close = openDialog(
    () => t("club.move", { name }),
    () => [
      h(
        "div.names",
        null,
        tables.map(({ number, members }) =>
          to(
            t("club.table_of", { n: number, people: members.length }),
            number,
            members.includes(member),
          ),
        ),
      ),
      h("div.actions", null, to(t("club.new_table"), "new"), to(t("club.sit_out"), null)),
    ],
  );
}
