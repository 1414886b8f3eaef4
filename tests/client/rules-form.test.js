import assert from "node:assert/strict";
import { test } from "node:test";
import { core, given, speak } from "./page.js";

// The stand-in DOM lets nobody set a menu's value.
Object.defineProperty(Object.getPrototypeOf(document.createElement("select")), "value", {
  writable: true,
});
await speak("en");
const { confirmedByBox, rulesForm, rulesInWords, usualRules } = await core("rules-form");
const { setPrefs } = await core("storage");
const { t } = await core("text");

const TOURNAMENT = { deck: "tactics", draft: true, tournament: true };

/** The options that are not at their defaults after one control of the form is used. */
function after(game, rules, name, currentTarget) {
  let chosen;
  const form = rulesForm(game, rules, (next) => {
    chosen = next;
  });
  const labels = [...form.querySelectorAll("label")];
  const label = labels.find((each) => each.textContent.startsWith(t(`options.${name}`)));
  label.querySelector("input, select").onchange({ currentTarget });
  const { defaults } = given.facts.games[game];
  const changed = Object.entries(chosen ?? {}).filter(([key, value]) => value !== defaults[key]);
  return chosen && Object.fromEntries(changed);
}

test("a switch brings along what it needs, and resets what it replaces", () => {
  assert.deepEqual(after("nimmt", { rounds: 3 }, "tournament", { checked: true }), TOURNAMENT);
});

test("a switch goes off with what it needs, however indirectly", () => {
  assert.deepEqual(after("nimmt", TOURNAMENT, "draft", { checked: false }), { deck: "tactics" });
  assert.deepEqual(after("nimmt", TOURNAMENT, "deck", { selectedIndex: 0 }), {});
});

test("of two variants that do not combine, the later choice stays", () => {
  const changed = after("nimmt", { both_ends: true }, "even_odd", { checked: true });
  assert.deepEqual(changed, { even_odd: true });
});

test("an edition brings its own rule for used cards", () => {
  const changed = after("geier", {}, "edition", { selectedIndex: 1 });
  assert.deepEqual(changed, { edition: "amigo", used_cards: "open" });
});

test("a number may be full-width, and one outside the span changes nothing", () => {
  const typed = (value) => ({
    value,
    setCustomValidity(complaint) {
      this.reportValidity = () => !complaint;
    },
  });
  assert.deepEqual(after("nimmt", {}, "end_score_nimmt", typed(" ３０ ")), { end_score: 30 });
  for (const bad of ["0", "10001", "1.5", ""]) {
    assert.equal(after("nimmt", {}, "end_score_nimmt", typed(bad)), undefined, bad);
  }
});

test("the rules in words leave out what a variant replaces", () => {
  const said = rulesInWords("nimmt", { ...usualRules("nimmt"), ...TOURNAMENT });
  const expected = ["deck_tactics", "draft", "tournament"].map((name) => t(`options.says_${name}`));
  assert.deepEqual(
    said.map(({ text }) => text),
    expected,
  );
});

test("a line of the box confirms only rules that agree with it", () => {
  setPrefs({ box: { confirmed: ["zero_pot", "last_turn"], rules: { zero_pot: "lowest" } } });
  assert.deepEqual(confirmedByBox(usualRules("geier")), ["zero_pot", "last_turn"]);
  assert.deepEqual(confirmedByBox(given.facts.games.geier.defaults), ["last_turn"]);
  assert.equal("zero_pot" in usualRules("nimmt"), false);
});
