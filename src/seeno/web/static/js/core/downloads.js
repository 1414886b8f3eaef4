import { download, saveFile } from "./api.js";
import { button } from "./controls.js";
import { h } from "./dom.js";
import { attempt } from "./page.js";
import { t } from "./text.js";

/** Buttons that save a game as a record or a sheet. @param {string} name @param {() => Promise<object>} getRecord */
export function downloads(name, getRecord) {
  /** @param {string} format */
  const save = async (format) => {
    const body = await getRecord();
    const file = `${name}.${format}`;
    if (format !== "json") return download(file, `api/export?format=${format}`, { body });
    return saveFile(file, new Blob([JSON.stringify(body)], { type: "application/json" }));
  };
  const buttons = ["json", "csv", "xlsx"].map((format) =>
    button(t(`ui.save_${format}`), () => attempt(() => save(format)), { icon: "download" }),
  );
  return h("div.actions.downloads", { role: "group", "aria-label": t("ui.save") }, buttons);
}
