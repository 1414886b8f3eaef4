import assert from "node:assert/strict";
import { test } from "node:test";
import { core } from "./page.js";

const { draw, h } = await core("dom");

test("a string is text and never markup, and what is empty is left out", () => {
  const element = h("p.a", { class: { b: true, c: false } }, "<i>", [0, [null, false]], undefined);
  assert.equal(element.outerHTML, '<p class="a b">&lt;i&gt;0</p>');
});

test("a redraw keeps the element and changes only what differs", () => {
  const root = h("div");
  draw(root, h("button.go", { disabled: true, title: "a", "aria-pressed": true }, "one"));
  const before = root.firstChild;
  draw(root, h("button.go", { disabled: false, "aria-pressed": false }, "two"));
  assert.ok(root.firstChild === before);
  assert.deepEqual([...before.getAttributeNames()].sort(), ["aria-pressed", "class"]);
  assert.deepEqual([before.getAttribute("aria-pressed"), before.textContent], ["false", "two"]);
});

test("keyed elements move, come and go", () => {
  const root = h("ul");
  const items = (keys) => [...keys].map((key) => h("li", { key }, key));
  draw(root, items("abc"));
  const before = [...root.children];
  draw(root, items("cda"));
  assert.equal(root.textContent, "cda");
  assert.deepEqual(
    [...root.children].map((item) => before.indexOf(item)),
    [2, -1, 0],
  );
});

test("typing survives a redraw, unless the page changes the value", () => {
  const root = h("div");
  draw(root, h("input", { value: "a" }));
  root.firstChild.value = "ab";
  draw(root, h("input", { value: "a" }));
  assert.equal(root.firstChild.value, "ab");
  draw(root, h("input", { value: "c" }));
  assert.equal(root.firstChild.value, "c");
});

test("a button takes no second tap while its work goes on", async () => {
  const waiting = [];
  const button = h("button", { onclick: () => new Promise((done) => waiting.push(done)) });
  const tap = () => button.onclick({ currentTarget: button, preventDefault() {} });
  tap();
  tap();
  assert.deepEqual([waiting.length, button.getAttribute("aria-busy")], [1, "true"]);
  waiting[0]();
  await new Promise(setImmediate);
  tap();
  assert.equal(waiting.length, 2);
});
