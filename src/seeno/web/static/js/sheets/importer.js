// Takes a file or pasted cells to the server, and keeps them so that a reading can be corrected.

import { ApiError, api } from "../core/api.js";
import { button, form, problem } from "../core/controls.js";
import { h } from "../core/dom.js";
import { facts } from "../core/facts.js";
import { icon } from "../core/icons.js";
import { redraw } from "../core/page.js";
import { rulesForm } from "../core/rules-form.js";
import { loadText, t } from "../core/text.js";
import { asQuery, withChoice } from "./choices.js";
import { asking, findingLists } from "./replies.js";
import { correctionForm, overview } from "./understood.js";

/** @typedef {import("./choices.js").Choices} Choices */
/** @typedef {import("../core/facts.js").Rules} Rules */
/** @typedef {{name: string, base64: string, choices: Choices, pasted?: string}} Saved */

const PATIENCE_MS = 60_000;
const MOST_BYTES = 2 * 1024 * 1024;
// Of a photo or a film, the first bytes are enough for the server to say what it is.
const NO_SHEET = /^(image|video|audio)\/|\/pdf$/;
const FIRST_BYTES = 1024;

export class Importer {
  /** @param {(answer: any) => unknown} onread Gets each reading, or null for a refusal. */
  constructor(onread) {
    this.onread = onread;
    /** @type {Saved | null} */
    this.file = null;
    /** The server's answer, which may be a refusal's. @type {any} */
    this.answer = null;
    /** @type {ApiError | null} */
    this.refusal = null;
    this.isReading = false;
    this.isPasting = false;
    this.isCorrecting = false;
    this.hasRuleWords = false;
    // A refusal comes already worded.
    addEventListener("seeno:language", () => this.refusal && this.send());
  }

  /** @param {Blob | string} content A record or a sheet. @param {string} [pasted] */
  async read(content, pasted) {
    const name = content instanceof File ? content.name : "";
    const blob = typeof content === "string" ? new Blob([content]) : content;
    const most = blob.size > MOST_BYTES && NO_SHEET.test(blob.type) ? FIRST_BYTES : MOST_BYTES + 1;
    const bytes = new Uint8Array(await blob.slice(0, most).arrayBuffer());
    const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    await this.restore({ name, base64, choices: {}, pasted });
  }

  saved() {
    return this.file;
  }

  /** @param {Saved | null} saved */
  async restore(saved) {
    this.file = saved;
    this.answer = null;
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
    if (!this.answer) redraw();
    const body = new Blob([Uint8Array.from(atob(file.base64), (c) => c.charCodeAt(0))]);
    const path = `api/import?explain=true&${asQuery(file.choices)}`;
    const outcome = await api(path, { body, patience: PATIENCE_MS }).catch((error) => {
      if (error instanceof ApiError) return error;
      throw error;
    });
    if (file !== this.file) return;
    this.isReading = false;
    this.refusal = outcome instanceof ApiError ? outcome : null;
    this.answer = this.refusal ? this.refusal.answer : outcome;
    this.isPasting = file.pasted !== undefined && !!this.refusal && !this.answer?.question;
    this.onread(this.refusal ? null : outcome);
    redraw();
  }

  render() {
    const { understood, findings = [] } = this.answer ?? {};
    const isCorrected = !!this.file && asQuery(this.file.choices) !== "";
    const undo = isCorrected && button(t("sheet.guess_again"), () => this.correct(null));
    return h(
      "div.importer.panel",
      null,
      this.ways(),
      this.isPasting && this.pasteForm(),
      !this.file && h("p.muted", null, t("sheet.about_files")),
      !!this.file?.name && h("p.sheet-file.muted", null, this.file.name),
      this.isReading && !this.answer && h("p", { role: "status" }, t("sheet.reading")),
      this.refusal && this.refused(this.refusal),
      understood ? [overview(understood), this.corrections(understood, undo)] : undo,
      findingLists(findings),
    );
  }

  ways() {
    const input = h("input", {
      type: "file",
      /** @param {{currentTarget: HTMLInputElement}} event */
      onchange: ({ currentTarget: { files } }) => files?.[0] && this.read(files[0]),
      /** So that the same file, corrected, can be chosen again. @param {{currentTarget: HTMLInputElement}} event */
      onclick: ({ currentTarget }) => Object.assign(currentTarget, { value: "" }),
    });
    const paste = () => {
      this.isPasting = !this.isPasting;
      redraw();
      document.querySelector(/** @type {"textarea"} */ (".importer textarea"))?.focus();
    };
    const look = { class: { primary: !this.file && !this.isPasting } };
    return h(
      "div.actions",
      null,
      h("label.button.sheet-choose", look, icon("upload"), t("sheet.choose_file"), input),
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
  refused({ answer, message, status }) {
    const wording = answer?.plain ?? message;
    if (answer?.question) {
      return asking(answer.question, wording, answer.understood.players, (c) => this.correct(c));
    }
    const mayPass = ![400, 413].includes(status);
    return [problem(wording), mayPass && button(t("sheet.try_again"), () => this.send())];
  }

  /** @param {import("./choices.js").Understood} understood @param {import("../core/dom.js").Child} undo */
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

  /** @param {import("../core/facts.js").GameId} game */
  rules(game) {
    /** @type {Rules} */
    const now = { ...this.answer.record?.rules, ...this.file?.choices.rules };
    /** @param {Rules} wanted */
    const change = (wanted) => {
      const before = { ...facts.games[game].defaults, ...now };
      const changed = Object.entries(wanted).filter(([name, value]) => value !== before[name]);
      return this.correct({ rules: Object.fromEntries(changed) });
    };
    const ontoggle = async () => {
      if (!this.hasRuleWords) await loadText(["options"]);
      this.hasRuleWords = true;
      redraw();
    };
    const title = h("summary", null, t("sheet.column_rules"));
    return h("details", { ontoggle }, title, this.hasRuleWords && rulesForm(game, now, change));
  }
}
