// Buttons and fields that behave the same on every page.

import { h } from "./dom.js";
import { facts } from "./facts.js";
import { icon } from "./icons.js";
import { t } from "./text.js";

/** @typedef {import("./dom.js").Child} Child */
/** @typedef {import("./dom.js").Props} Props */
/** @typedef {import("./icons.js").IconName} IconName */

/** @param {Child} label @param {() => unknown} onclick @param {Props & {icon?: IconName}} [props] */
export function button(label, onclick, { icon: name, ...props } = {}) {
  return h("button.button", { type: "button", onclick, ...props }, name && icon(name), label);
}

/** @param {Child} label @param {string} href @param {Props & {icon?: IconName}} [props] */
export function linkButton(label, href, { icon: name, ...props } = {}) {
  return h("a.button", { href, ...props }, name && icon(name), label);
}

/** @param {IconName} name @param {string} label @param {() => unknown} onclick @param {Props} [props] */
export function iconButton(name, label, onclick, props) {
  const named = { type: "button", "aria-label": label, title: label, onclick };
  return h("button.icon-button", { ...named, ...props }, icon(name));
}

/** @param {string} label @param {(file: File) => unknown} onfile @param {Props} [props] */
export function fileButton(label, onfile, props = {}) {
  const input = h("input", {
    type: "file",
    /** @param {{currentTarget: HTMLInputElement}} event */
    onchange: ({ currentTarget: { files } }) => files?.[0] && onfile(files[0]),
    /** So that the same file, corrected, can be chosen again. @param {{currentTarget: HTMLInputElement}} event */
    onclick: ({ currentTarget }) => Object.assign(currentTarget, { value: "" }),
  });
  return h("label.button.file-button", props, icon("upload"), label, input);
}

/**
 * A form that the Enter which confirms Japanese input does not submit.
 * @param {(fields: Record<string, string>, form: HTMLFormElement) => unknown} onsubmit
 * @param {Props | null} props
 * @param {...Child} children
 */
export function form(onsubmit, props, ...children) {
  const handlers = {
    /** Safari ends the composition first, and marks that Enter only by its code, 229. @param {KeyboardEvent} event */
    onkeydown(event) {
      const composing = event.isComposing || event.keyCode === 229;
      if (event.key === "Enter" && composing) event.preventDefault();
    },
    /** @param {SubmitEvent} event */
    onsubmit(event) {
      event.preventDefault();
      const element = /** @type {HTMLFormElement} */ (event.currentTarget);
      const fields = [...new FormData(element)].map(([name, value]) => [name, String(value)]);
      return onsubmit(Object.fromEntries(fields), element);
    },
  };
  return h("form", { ...props, ...handlers }, children);
}

/** @param {Child} label @param {Props} props Those of the input. */
export function field(label, props) {
  // An iPhone would "correct" names and codes into dictionary words.
  const input = h("input", { type: "text", autocomplete: "off", autocorrect: "off", ...props });
  return h("label.field", { key: props.name }, h("span", null, label), input);
}

/**
 * One of a few values, side by side.
 * @template T
 * @param {string} label
 * @param {readonly (readonly [T, Child])[]} options
 * @param {T} chosen
 * @param {(value: T) => unknown} onchange
 */
export function choice(label, options, chosen, onchange) {
  const radios = options.map(([value, text]) =>
    h(
      "label",
      null,
      h("input", {
        type: "radio",
        name: label,
        checked: value === chosen,
        onchange: () => onchange(value),
      }),
      h("span", null, text),
    ),
  );
  return h("fieldset.choice", { key: label }, h("legend", null, label), h("div", null, radios));
}

/**
 * One of many values, in a menu.
 * @template T
 * @param {string} label
 * @param {readonly (readonly [T, string])[]} options
 * @param {T} chosen
 * @param {(value: T) => unknown} onchange
 */
export function select(label, options, chosen, onchange) {
  const menu = h(
    "select",
    {
      value: options.findIndex(([value]) => value === chosen),
      /** @param {{currentTarget: HTMLSelectElement}} event */
      onchange: (event) => onchange(options[event.currentTarget.selectedIndex][0]),
    },
    options.map(([, text], index) => h("option", { value: index }, text)),
  );
  return h("label.field", { key: label }, h("span", null, label), menu);
}

/** @param {Child} label @param {boolean} checked @param {(on: boolean) => unknown} onchange @param {Props} [props] */
export function checkbox(label, checked, onchange, props) {
  const input = h("input", {
    type: "checkbox",
    checked,
    /** @param {{currentTarget: HTMLInputElement}} event */
    onchange: (event) => onchange(event.currentTarget.checked),
    ...props,
  });
  return h("label.checkbox", null, input, h("span", null, label));
}

/** A message that something was refused, or nothing. @param {string | null} message */
export function problem(message) {
  return !!message && h("p.problem", { role: "alert" }, icon("warning"), h("span", null, message));
}

/** In the pocket site, one line in the place of what needs a server. @param {string} [key] */
export function needsComputer(key = "ui.needs_computer") {
  return facts.pocket && h("p.muted.needs-computer", null, t(key));
}

/** The mark on whatever rests on unconfirmed rules, or nothing. @param {readonly string[]} rules */
export function unconfirmedNote(rules) {
  const names = rules.map((rule) => t(`game.rule_${rule}`));
  const link = h("a", { href: "how/geier#box" }, t("ui.my_box"));
  const ask = h("span.ask-for-box", null, " ", t("ui.check_leaflet"), " ", link);
  const words = h("span", null, t("ui.unconfirmed", { rules: names }), ask);
  return rules.length > 0 && h("p.caution.unconfirmed-note", null, icon("warning"), words);
}

/** A link to pass on, with a button that copies it even where there is no clipboard API. @param {string} url */
export function shareLink(url) {
  /** @param {{currentTarget: HTMLElement}} event */
  async function copy({ currentTarget }) {
    const box = currentTarget.parentElement;
    const status = box?.querySelector("[role=status]");
    box?.querySelector("input")?.select();
    const copied = navigator.clipboard
      ? await navigator.clipboard.writeText(url).then(
          () => true,
          () => false,
        )
      : document.execCommand("copy");
    if (status) status.textContent = t(copied ? "ui.copied" : "ui.copy_by_hand");
  }
  return h(
    "div.share",
    null,
    h("input", { type: "text", readonly: true, value: url, "aria-label": t("ui.link") }),
    h("button.button", { type: "button", onclick: copy }, icon("link"), t("ui.copy")),
    h("span", { role: "status" }),
  );
}

/**
 * A place in a game, from 0 to `last`, which a screen reader is told as `words`.
 * @param {number} value @param {number} last @param {string} words @param {(value: number) => unknown} onchange
 */
export function positionSlider(value, last, words, onchange) {
  return h("input", {
    type: "range",
    min: 0,
    max: last,
    value,
    "aria-label": t("board.position"),
    "aria-valuetext": words,
    /** @param {{currentTarget: HTMLInputElement}} event */
    oninput: (event) => onchange(Number(event.currentTarget.value)),
  });
}
