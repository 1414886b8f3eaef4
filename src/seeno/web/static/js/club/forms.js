// A form that shows its own refusal, on the page or in a dialog.

import { form, problem } from "../core/controls.js";
import { h } from "../core/dom.js";
import { attempt, openDialog } from "../core/page.js";

/** @typedef {import("../core/dom.js").Child} Child */
/** @typedef {(fields: Record<string, string>, form: HTMLFormElement) => Promise<unknown>} Submit */

export class RefusableForm {
  /** @type {string | null} */
  refusal = null;

  /** @param {Submit} submit */
  constructor(submit) {
    this.submit = submit;
  }

  /** @param {string} action The button's words. @param {...Child} fields */
  render(action, ...fields) {
    /** @type {Submit} */
    const send = (values, element) => {
      this.refusal = null;
      return attempt(
        () => this.submit(values, element),
        (message) => {
          this.refusal = message;
        },
      );
    };
    const button = h("button.button.primary", { type: "submit" }, action);
    return form(send, { class: "stack" }, fields, problem(this.refusal), button);
  }
}

/**
 * It closes once `submit` has succeeded.
 * @param {string} title @param {string} action @param {() => Child} fields @param {Submit} submit
 * @param {(close: () => void) => Child} [more] Below the form.
 */
export function askInDialog(title, action, fields, submit, more) {
  const asking = new RefusableForm(async (values, element) => {
    await submit(values, element);
    close();
  });
  const close = openDialog(
    () => title,
    (closing) => [asking.render(action, fields()), more?.(closing)],
  );
}
