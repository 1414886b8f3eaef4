import { field, form } from "../core/controls.js";
import { h } from "../core/dom.js";
import { cleanCode } from "../core/saved-tables.js";
import { t } from "../core/text.js";

/** Where a friend's table code is typed. */
export function codeForm() {
  /** @param {Record<string, string>} fields */
  const go = ({ code }) =>
    cleanCode(code) && location.assign(`t/${encodeURIComponent(cleanCode(code))}`);
  const input = { name: "code", required: true, autocapitalize: "characters", spellcheck: "false" };
  return form(
    go,
    { class: "field-row code-form" },
    field(t("table.code"), input),
    h("button.button", { type: "submit" }, t("table.go")),
  );
}
