// Takes a file or pasted cells to the server, and keeps them so that a reading can be corrected.

import { ApiError, request } from "../core/api.js";
import { button, fileButton, form, problem } from "../core/controls.js";
import { h } from "../core/dom.js";
import { facts } from "../core/facts.js";
import { redraw } from "../core/page.js";
import { rulesForm } from "../core/rules-form.js";
import { loadText, t } from "../core/text.js";
import { listen, whileHere } from "../core/visit.js";
import { asQuery, withChoice } from "./choices.js";
import { asking, findingLists } from "./replies.js";
import { correctionForm, overview } from "./understood.js";

/** @import { GameId, Rules } from "../core/facts.js" */
/** @import { ImportedGame, ImportRefusal, Understood } from "../core/shapes.js" */
/** @import { Choices } from "./choices.js" */
/** @typedef {{name: string, base64: string, choices: Choices, pasted?: string}} Saved */

const PATIENCE_MS = 60_000;
const MOST_BYTES = 2 * 1024 * 1024;
// Of a photo or a film, the first bytes are enough for the server to say what it is.
const NO_SHEET = /^(image|video|audio)\/|\/pdf$/;
const FIRST_BYTES = 1024;

export class Importer {
  /** @param {(answer: ImportedGame | null) => unknown} onread Gets each reading, or null for a refusal. */
  constructor(onread) {
    this.onread = onread;
    /** @type {Saved | null} */
    this.file = null;
    /** @type {ImportedGame | null} */
    this.game = null;
    /** @type {ApiError | null} */
    this.refusal = null;
    this.isReading = false;
    this.isPasting = false;
    this.isCorrecting = false;
    this.hasRuleWords = false;
    // A refusal comes already worded.
    listen(window, "seeno:language", () => this.refusal && this.send());
  }

  /** @param {Blob | string} content A record or a sheet. @param {string} [pasted] */
  async read(content, pasted) {
    const name = content instanceof File ? content.name : "";
    const blob = typeof content === "string" ? new Blob([content]) : content;
    const most = blob.size > MOST_BYTES && NO_SHEET.test(blob.type) ? FIRST_BYTES : MOST_BYTES + 1;
    const bytes = new Uint8Array(await whileHere(blob.slice(0, most).arrayBuffer()));
    const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    await this.restore({ name, base64, choices: {}, pasted });
  }

  /** What the server says of a file that it refused. @returns {Partial<ImportRefusal>} */
  explanation() {
    return this.refusal?.answer ?? {};
  }

  saved() {
    return this.file;
  }

  /** @param {Saved | null} saved */
  async restore(saved) {
    this.file = saved;
    this.game = null;
    this.refusal = null;
    this.isCorrecting = false;
    await this.send();
  }

  /** @param {Choices | null} change Null takes back every correction. */
  async correct(change) {
    if (!this.file) return;
    this.file = { ...this.file, choices: change ? withChoice(this.file.choices, change) : {} };
    await this.send();
  }

  async send() {
    const { file } = this;
    this.isReading = !!file;
    if (!file) return redraw();
    // A menu keeps showing what was just chosen until the answer comes.
    if (!this.game && !this.refusal) redraw();
    const body = new Blob([Uint8Array.from(atob(file.base64), (c) => c.charCodeAt(0))]);
    const query = `explain=true&${asQuery(file.choices)}`;
    const asked = request("POST api/import", { query, body, patience: PATIENCE_MS });
    const outcome = await asked.catch((error) => {
      if (error instanceof ApiError) return error;
      throw error;
    });
    if (!this.hasRuleWords && (!(outcome instanceof ApiError) || outcome.answer)) {
      await loadText(["options", "bgstats"]);
      this.hasRuleWords = true;
    }
    if (file !== this.file) return;
    this.isReading = false;
    [this.game, this.refusal] = outcome instanceof ApiError ? [null, outcome] : [outcome, null];
    // A sheet that fits a variant may still only have a typing error, so its cells stay open.
    const part = this.explanation().question?.part ?? "rule";
    this.isPasting = file.pasted !== undefined && !!this.refusal && part === "rule";
    this.onread(this.game);
    redraw();
  }

  render() {
    const { understood } = this.game ?? this.explanation();
    const isCorrected = !!this.file && asQuery(this.file.choices) !== "";
    const undo = isCorrected && button(t("sheet.guess_again"), () => this.correct(null));
    return h(
      "div.importer.panel",
      null,
      this.ways(),
      this.isPasting && this.pasteForm(),
      !this.file && h("p.muted", null, t("sheet.about_files")),
      !!this.file?.name && h("p.sheet-file.muted", null, this.file.name),
      this.isReading &&
        !this.game &&
        !this.refusal &&
        h("p", { role: "status" }, t("sheet.reading")),
      this.refusal && this.refused(this.refusal),
      understood
        ? [overview(understood, this.rulesInForce()), this.corrections(understood, undo)]
        : undo,
      findingLists(this.game?.findings ?? []),
    );
  }

  ways() {
    const paste = () => {
      this.isPasting = !this.isPasting;
      redraw();
      document.querySelector(/** @type {"textarea"} */ (".importer textarea"))?.focus();
    };
    const look = { class: { primary: !this.file && !this.isPasting } };
    return h(
      "div.actions",
      null,
      fileButton(t("sheet.choose_file"), (file) => this.read(file), look),
      button(t("sheet.paste"), paste, { "aria-expanded": this.isPasting }),
    );
  }

  pasteForm() {
    const cells = h("textarea", {
      name: "cells",
      rows: 6,
      required: true,
      wrap: "off",
      spellcheck: "false",
      autocorrect: "off",
      placeholder: t("sheet.paste_example"),
      value: this.file?.pasted ?? "",
    });
    return form(
      ({ cells }) => this.read(cells, cells),
      { class: "stack" },
      h("label.field", null, h("span", null, t("sheet.paste_here")), cells),
      h("button.button.primary", { type: "submit" }, t("sheet.read_cells")),
    );
  }

  /** @param {ApiError} refusal */
  refused({ message, status }) {
    const { plain = message, question, understood } = this.explanation();
    if (question && understood) {
      return asking(question, plain, understood.players, (change) => this.correct(change));
    }
    const mayPass = ![400, 413].includes(status);
    return [problem(plain), mayPass && button(t("sheet.try_again"), () => this.send())];
  }

  /** @param {Understood} understood @param {import("../core/dom.js").Child} undo */
  corrections(understood, undo) {
    /** @param {{currentTarget: HTMLDetailsElement}} event */
    const ontoggle = ({ currentTarget }) => {
      this.isCorrecting = currentTarget.open;
      redraw();
    };
    return h(
      "details.sheet-corrections",
      { open: this.isCorrecting, ontoggle },
      h("summary", null, t("sheet.correct")),
      h(
        "div.stack",
        null,
        correctionForm(understood, (change) => this.correct(change)),
        understood.game && this.rules(understood.game),
        undo,
      ),
    );
  }

  /** @returns {Rules} */
  rulesInForce() {
    return { ...this.game?.record.rules, ...this.file?.choices.rules };
  }

  /** @param {GameId} game */
  rules(game) {
    const now = this.rulesInForce();
    /** @param {Rules} wanted */
    const change = (wanted) => {
      const before = { ...facts.games[game].defaults, ...now };
      const changed = Object.entries(wanted).filter(([name, value]) => value !== before[name]);
      return this.correct({ rules: Object.fromEntries(changed) });
    };
    return h("details", null, h("summary", null, t("sheet.rules")), rulesForm(game, now, change));
  }
}
