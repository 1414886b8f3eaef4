import { field, form, problem } from "../core/controls.js";
import { h } from "../core/dom.js";
import { attempt, openDialog } from "../core/page.js";
import { t } from "../core/text.js";

/**
 * A dialog for a player's name. It stays open while the name is refused.
 * @param {{title: string, about?: string, label: string, submit: string}} words Keys.
 * @param {string} value
 * @param {(name: string) => Promise<unknown>} send
 */
export function askForName({ title, about, label, submit }, value, send) {
  /** @type {string | null} */
  let refusal = null;
  /** @param {string} message */
  const refuse = (message) => {
    refusal = message;
  };
  openDialog(
    () => t(title),
    (close) =>
      form(
        ({ name }) => attempt(() => send(name).then(close), refuse),
        { class: "stack" },
        about && h("p", null, t(about)),
        field(t(label), { name: "name", value, required: true, autofocus: true }),
        problem(refusal),
        h("button.button.primary", { type: "submit" }, t(submit)),
      ),
  );
}
