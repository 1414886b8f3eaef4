// Takes a file or pasted cells to the server, and keeps them so that a reading can be corrected.

import { ApiError, api } from "../core/api.js";
import { problem } from "../core/controls.js";
import { h } from "../core/dom.js";
import { redraw } from "../core/page.js";
import { t } from "../core/text.js";

/** @typedef {{name: string, base64: string, choices: object}} Saved */

const PATIENCE_MS = 60_000;

export class Importer {
  /** @param {(answer: any) => unknown} onread Gets each reading, or null for a refusal. */
  constructor(onread) {
    this.onread = onread;
    /** @type {Saved | null} */
    this.file = null;
    /** @type {string | null} */
    this.refusal = null;
  }

  /** @param {Blob | string} content A record or a sheet. */
  async read(content) {
    const name = content instanceof File ? content.name : "";
    const bytes = new Uint8Array(await new Blob([content]).arrayBuffer());
    const base64 = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
    await this.restore({ name, base64, choices: {} });
  }

  saved() {
    return this.file;
  }

  /** @param {Saved | null} saved */
  async restore(saved) {
    this.file = saved;
    if (!saved) return;
    const body = new Blob([Uint8Array.from(atob(saved.base64), (c) => c.charCodeAt(0))]);
    const answer = await api("api/import", { body, patience: PATIENCE_MS }).catch((error) => {
      if (error instanceof ApiError) return error;
      throw error;
    });
    if (saved !== this.file) return;
    this.refusal = answer instanceof ApiError ? answer.message : null;
    this.onread(this.refusal ? null : answer);
    redraw();
  }

  render() {
    const input = h("input", {
      type: "file",
      /** @param {{currentTarget: HTMLInputElement}} event */
      onchange: ({ currentTarget: { files } }) => files?.[0] && this.read(files[0]),
    });
    const label = h("label.field", null, h("span", null, t("sheet.choose_file")), input);
    return h("div.importer.panel", null, label, problem(this.refusal));
  }
}
