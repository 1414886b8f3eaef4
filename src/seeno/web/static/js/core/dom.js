// Builds elements, and redraws a page by changing only what differs, so that focus, typing and
// a finger on a button all survive. Strings always become text, never markup.

import { onceAtATime, releaseChanged } from "./taps.js";

/** @typedef {Node | string | number | null | undefined | false} Leaf */
/** @typedef {Leaf | readonly Child[]} Child */
/** @typedef {Record<string, any>} Props */

const SVG_TAGS = new Set(["svg", "g", "path", "line", "polyline", "circle", "rect", "text"]);
const LIVE_PROPS = ["value", "checked"];
const ACTIONS = ["onclick", "onsubmit"];

/** @type {WeakMap<Node, Props>} */
const propsOf = new WeakMap();

/**
 * An element. `tag` may carry classes ("button.primary"). In `props`, `class` takes a string or
 * {name: on}; `style` takes {property: value}; `key` keeps a node's identity across redraws.
 * A redraw keeps the old element, so a handler reads `event.currentTarget`, not this result.
 * @param {string} tag
 * @param {Props | null} [props]
 * @param {...Child} children
 * @returns {HTMLElement}
 */
export function h(tag, props, ...children) {
  const [name = "div", ...classes] = tag.split(".");
  const element = /** @type {HTMLElement} */ (
    SVG_TAGS.has(name)
      ? document.createElementNS("http://www.w3.org/2000/svg", name)
      : document.createElement(name || "div")
  );
  const more = props?.class ?? {};
  classes.push(...(typeof more === "string" ? [more] : Object.keys(more).filter((c) => more[c])));
  element.append(...toNodes(children));
  setProps(element, { ...props, class: classes.join(" ") || null });
  return element;
}

/**
 * Make `parent` hold `children`.
 * @param {Element} parent
 * @param {...Child} children
 */
export function draw(parent, ...children) {
  morphChildren(parent, toNodes(children));
  releaseChanged();
}

/**
 * Add props to an element that another function built.
 * @param {HTMLElement} element
 * @param {Props} props
 */
export function withProps(element, props) {
  const old = propsOf.get(element) ?? {};
  const names = Object.keys(props.class ?? {}).filter((name) => props.class[name]);
  const style = { ...old.style, ...props.style };
  setProps(element, { ...old, ...props, style, class: [old.class, ...names].join(" ") });
  return element;
}

/** @param {readonly Child[]} children @returns {Node[]} */
function toNodes(children) {
  return children.flatMap((child) => {
    if (Array.isArray(child)) return toNodes(child);
    if (child === null || child === undefined || child === false) return [];
    return [child instanceof Node ? child : document.createTextNode(String(child))];
  });
}

/** @param {any} element @param {Props} props */
function setProps(element, props) {
  const old = propsOf.get(element) ?? {};
  propsOf.set(element, props);
  for (const name of Object.keys({ ...old, ...props })) {
    const value = props[name];
    if (name === "key") continue;
    if (ACTIONS.includes(name)) element[name] = value ? onceAtATime(value) : null;
    else if (name.startsWith("on")) element[name] = value || null;
    else if (name === "style") setStyle(element, old.style ?? {}, value ?? {});
    else if (LIVE_PROPS.includes(name)) setLive(element, name, value, old[name]);
    else if (value !== old[name]) setAttribute(element, name, value);
  }
}

/** @param {any} element @param {string} name @param {any} value @param {any} before */
function setLive(element, name, value, before) {
  // Text that someone is typing stays, unless the page itself has changed the value.
  const typed = name === "value" && element.tagName !== "SELECT" && value === before;
  if (name === "value" && element.tagName === "OPTION") element.setAttribute(name, value);
  else if (!typed && String(element[name]) !== String(value ?? "")) element[name] = value ?? "";
}

/** @param {Element} element @param {string} name @param {unknown} value */
function setAttribute(element, name, value) {
  const spelled = name.startsWith("aria-") && typeof value === "boolean" ? String(value) : value;
  if (spelled === null || spelled === undefined || spelled === false) element.removeAttribute(name);
  else element.setAttribute(name, spelled === true ? "" : String(spelled));
}

/** @param {HTMLElement} element @param {Props} old @param {Props} style */
function setStyle(element, old, style) {
  for (const name of Object.keys({ ...old, ...style })) {
    if (style[name] !== old[name]) element.style.setProperty(name, style[name] ?? null);
  }
}

/** @param {Node} node */
function identity(node) {
  const props = propsOf.get(node);
  return `${node.nodeName}/${props?.key ?? props?.class?.split(" ")[0] ?? ""}`;
}

/** @param {Node} parent @param {Node[]} wanted */
function morphChildren(parent, wanted) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of parent.childNodes) {
    spare.set(identity(node), [...(spare.get(identity(node)) ?? []), node]);
  }
  const kept = wanted.map((node) => {
    const old = spare.get(identity(node))?.shift();
    if (!old || old === node) return node;
    if (old instanceof Element) {
      morphChildren(old, [...node.childNodes]);
      setProps(old, propsOf.get(node) ?? {});
    } else if (old.nodeValue !== node.nodeValue) old.nodeValue = node.nodeValue;
    return old;
  });
  for (const node of [...spare.values()].flat()) node.remove();
  kept.forEach((node, index) => {
    const there = parent.childNodes[index] ?? null;
    if (there !== node) parent.insertBefore(node, there);
  });
}
