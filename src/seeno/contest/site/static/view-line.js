// A bot's view, as the one line that can be fed to it again.

import { t } from "../../../web/static/js/core/text.js";

/** @param {Element} line */
export function offerCopy(line) {
  const input = line.querySelector("input");
  const button = line.querySelector("button");
  const status = line.querySelector("[role=status]");
  if (!input || !button || !status) return;
  button.hidden = false;
  button.onclick = () => {
    input.select();
    // A course's plain http server has no clipboard API.
    if (document.execCommand("copy")) status.textContent = t("ui.copied");
  };
}
