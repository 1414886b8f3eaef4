// The life of a page: its language and theme, redrawing, dialogs, and what it says aloud.

import { ApiError } from "./api.js";
import { button, iconButton } from "./controls.js";
import { draw, h } from "./dom.js";
import { facts } from "./facts.js";
import { navigation } from "./navigation.js";
import { prefs, setPrefs } from "./storage.js";
import { guardTaps } from "./taps.js";
import { loadText, t } from "./text.js";

/** @typedef {import("./dom.js").Child} Child */

const TOAST_MS = 6000;
const TOASTS_KEPT = 2;
const SPOKEN_KEPT = 12;

const root = /** @type {HTMLElement} */ (document.getElementById("app"));
const darkDevice = matchMedia("(prefers-color-scheme: dark)");
const calmDevice = matchMedia("(prefers-reduced-motion: reduce)");
/** @type {Map<HTMLDialogElement, () => Child>} */
const dialogs = new Map();
/** What `startPage` was given. @type {{view: () => Child, banner: () => Child} | null} */
let page = null;

/** What serves every page that this document will show. */
export function startDocument() {
  applyLook();
  guardTaps();
  darkDevice.onchange = applyLook;
  calmDevice.onchange = applyLook;
  for (const type of ["pointerdown", "keydown"]) addEventListener(type, noteInput, true);
  document.body.append(...overlays());
}

/**
 * Draw the page. `render` returns all of it, and is called on each `redraw`.
 * @param {() => Child} render
 * @param {() => Child} [renderBanner] What must stay in reach, even over a dialog.
 */
export function startPage(render, renderBanner = () => null) {
  page = { view: render, banner: renderBanner };
  redraw();
}

/** The page is being left: it is neither drawn again nor in reach, and says nothing more. */
export function freezePage() {
  page = null;
  root.inert = true;
  for (const dialog of dialogs.keys()) Object.assign(dialog, { onclose: null }).remove();
  dialogs.clear();
  for (const selector of [".spoken", ".toasts"]) voice(selector).replaceChildren();
}

/** No element, and so nothing that was typed, passes from one page to the next. */
export function clearPage() {
  root.replaceChildren();
  root.inert = false;
  applyLook();
}

export function redraw() {
  if (!page) return;
  const { view, banner } = page;
  draw(root, view(), !dialogs.size && banner());
  for (const [dialog, render] of dialogs) draw(dialog, render(), dialog === front() && banner());
  askOnceForTheBox();
}

/** Every unconfirmed rule keeps its mark, but only the first one in sight asks for the leaflet. */
function askOnceForTheBox() {
  for (const layer of [root, ...dialogs.keys()]) {
    const asks = [...layer.querySelectorAll(".ask-for-box")];
    const first = asks.find((ask) => !ask.closest("details:not([open])")) ?? asks[0];
    for (const ask of asks) ask.toggleAttribute("hidden", ask !== first);
  }
}

/** Behind an open dialog nothing can be pressed or heard, so news goes to whatever is in front. */
function front() {
  return [...dialogs.keys()].findLast((dialog) => dialog.open) ?? document.body;
}

function overlays() {
  return [
    // A tap that is stopped must not take the focus away either.
    h("div.shield", { onmousedown: () => false }),
    h("div.spoken.sr-only", { role: "log", "aria-live": "polite" }),
    h("div.toasts", { role: "status" }),
  ];
}

/** @param {string} selector */
function voice(selector) {
  return /** @type {Element} */ (front().querySelector(`:scope > ${selector}`));
}

/** @param {Partial<import("./storage.js").Prefs>} changes */
export async function changePrefs(changes) {
  setPrefs(changes);
  applyLook();
  if (!changes.language) return redraw();
  await loadText();
  // Fields are known by their labels, so new words replace them, the focused one too.
  const controls = () => [...front().querySelectorAll("a, button, input, select, summary")];
  const focused = controls().indexOf(/** @type {Element} */ (document.activeElement));
  dispatchEvent(new Event("seeno:language"));
  redraw();
  /** @type {HTMLElement | undefined} */ (controls()[focused])?.focus({ preventScroll: true });
}

function applyLook() {
  const { theme, motion } = prefs();
  const look = document.documentElement.dataset;
  look.theme = theme === "auto" ? (darkDevice.matches ? "dark" : "light") : theme;
  look.motion = motion === "reduced" || calmDevice.matches ? "reduced" : "full";
}

/** @param {Event} event */
function noteInput({ type }) {
  document.documentElement.dataset.input = type === "keydown" ? "keys" : "pointer";
}

/** @param {string} title */
export function setTitle(title) {
  document.title = title ? `${title} · Seeno` : "Seeno";
}

function languageButton() {
  const other = prefs().language === "ja" ? "en" : "ja";
  const props = { class: "quiet", lang: other };
  return button(t("ui.other_language"), () => changePrefs({ language: other }), props);
}

/** The usual frame of a page that scrolls. @param {string} title @param {...Child} content */
export function sitePage(title, ...content) {
  setTitle(title);
  const logo = h("img", {
    src: `${facts.files}static/art/logo.svg`,
    alt: "",
    width: 36,
    height: 36,
  });
  const brand = h("a.brand", { href: "./" }, logo, h("span", null, "Seeno"));
  return [
    h("header.site-bar", null, brand, navigation(), languageButton()),
    h("main.page", null, !!title && h("h1", null, title), content),
  ];
}

/** Tell screen readers. @param {string} sentence */
export function announce(sentence) {
  const spoken = voice(".spoken");
  spoken.append(h("p", null, sentence));
  if (spoken.children.length > SPOKEN_KEPT) spoken.firstChild?.remove();
}

/** Tell everyone, briefly. @param {string} sentence */
export function toast(sentence) {
  const place = voice(".toasts");
  for (const old of place.querySelectorAll("p")) if (old.textContent === sentence) old.remove();
  const props = { onanimationend: removeTarget, style: { "--stay": `${TOAST_MS}ms` } };
  place.append(h("p", props, sentence));
  if (place.children.length > TOASTS_KEPT) place.firstChild?.remove();
}

/** @param {{currentTarget: HTMLElement}} event */
function removeTarget(event) {
  event.currentTarget.remove();
}

/**
 * Run a call to the server and show its refusal, if any.
 * @template T
 * @param {() => Promise<T>} action
 * @param {(message: string) => void} [show]
 * @returns {Promise<T | undefined>}
 */
export async function attempt(action, show = toast) {
  try {
    const answer = await action();
    redraw();
    return answer;
  } catch (error) {
    if (!(error instanceof ApiError)) throw error;
    show(error.message);
    redraw();
    return undefined;
  }
}

/**
 * A modal dialog, redrawn with the page.
 * @param {() => string} title
 * @param {(close: () => void) => Child} render
 */
export function openDialog(title, render) {
  const dialog = /** @type {HTMLDialogElement} */ (h("dialog"));
  const close = () => dialog.close();
  const ownOverlays = overlays();
  dialogs.set(dialog, () => {
    dialog.setAttribute("aria-label", title());
    return [
      h("div.dialog-bar", null, h("h2", null, title()), iconButton("close", t("ui.close"), close)),
      h("div.dialog-body", { tabindex: 0, role: "group", "aria-label": title() }, render(close)),
      ownOverlays,
    ];
  });
  dialog.onclose = () => {
    dialogs.delete(dialog);
    dialog.remove();
    redraw();
  };
  // Closing any sooner would hand a finger's click to whatever lies behind.
  let pressedOutside = false;
  dialog.onpointerdown = (event) => {
    pressedOutside = event.target === dialog;
  };
  dialog.onclick = (event) => {
    if (pressedOutside && event.target === dialog) close();
  };
  document.body.append(dialog);
  redraw();
  dialog.showModal();
  redraw(); // Only now is it in front, where a banner belongs.
  return close;
}

/** Ask before something that is hard to undo. @param {string} question @param {string} yes @param {() => unknown} action */
export function confirmFirst(question, yes, action) {
  openDialog(
    () => yes,
    (close) => {
      const agree = () => {
        close();
        return action();
      };
      const buttons = [button(t("ui.cancel"), close), button(yes, agree, { class: "primary" })];
      return [h("p", null, question), h("div.actions", null, buttons)];
    },
  );
}
