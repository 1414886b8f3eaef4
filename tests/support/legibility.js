// Runs in the page, for legibility.py.
({ least, tv }) => {
  const root = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document.body;
  const PANELS = ".panel, .felt, .player, .dock, .caption, .button, .banner, dialog";
  const TARGETS = "button, a.button, select, summary, input:is([type=text], [type=number])";
  // Marks that overhang on purpose, cards in flight, and words for screen readers alone.
  const IGNORED = ".sr-only, .gain, .stand_in, .flying, option, script, noscript";
  // A tap on the caption gives all of it.
  const MAY_BE_CUT = tv ? ".name.short" : ".name.short, button.caption-words";
  const faults = new Set();
  const report = (element, fault) => {
    const words = element.textContent.trim().slice(0, 24) || element.ariaLabel;
    faults.add(`${fault}: ${element.localName}.${element.getAttribute("class") ?? ""} "${words}"`);
  };
  const shown = (element) =>
    element.checkVisibility({ visibilityProperty: true }) &&
    !element.closest(IGNORED) &&
    getComputedStyle(element).clipPath === "none";
  const all = (selector) => [...root.querySelectorAll(selector)].filter(shown);
  const ancestry = (element) => (element ? [element, ...ancestry(element.parentElement)] : []);
  const scrolls = (element) => /auto|scroll/.test(getComputedStyle(element).overflowY);

  /** Each letter of an element's own text, with its box. */
  function letters(element) {
    const texts = [...element.childNodes].filter((node) => node instanceof Text);
    return texts.flatMap((text) =>
      [...text.data.matchAll(/\S/gu)].map(({ 0: letter, index }) => {
        const range = new Range();
        range.setStart(text, index);
        range.setEnd(text, index + letter.length);
        return { letter, box: range.getBoundingClientRect() };
      }),
    );
  }

  function holds(holder, box) {
    const room = holder.getBoundingClientRect();
    // A letter's box is taller than its ink, and may be taller than its line.
    const slack = Math.max(1, box.height / 4);
    const across = box.left >= room.left - 1 && box.right <= room.right + 1;
    return across && box.top >= room.top - slack && box.bottom <= room.bottom + slack;
  }

  /** The ancestors that can hide a part of it, up to one that can be scrolled to show it. */
  function fences(element, isFence) {
    const line = ancestry(element);
    const scroller = line.findIndex(scrolls);
    return line.slice(0, scroller < 0 ? undefined : scroller).filter(isFence);
  }

  /** The letters that are not cut off, and do not lie under an ellipsis. */
  function readable(element) {
    const clippers = fences(element, (part) => getComputedStyle(part).overflowX !== "visible");
    const inSight = ({ box }) =>
      clippers.every((clipper) => {
        const { textOverflow, fontSize } = getComputedStyle(clipper);
        const dotted = textOverflow === "ellipsis" && clipper.scrollWidth > clipper.clientWidth;
        const end = clipper.getBoundingClientRect().right - Number.parseFloat(fontSize);
        return holds(clipper, box) && !(dotted && box.right > end + 1);
      });
    return letters(element).filter(inSight);
  }

  function checkText(element) {
    const scale = element.getScreenCTM?.().a ?? 1;
    const size = Number.parseFloat(getComputedStyle(element).fontSize) * scale;
    const kind = element.matches("rt") ? "furigana" : element.closest(".card") ? "figure" : "text";
    // A pile shows how much was taken. Its cards are read in the player's dialog.
    if (element.closest(".pile, .fan") && kind === "figure") return;
    if (size < least[kind] - 0.05) report(element, `${kind} of ${size.toFixed(1)} px`);
    const seen = readable(element);
    if (seen.length < letters(element).length && !element.closest(MAY_BE_CUT))
      report(element, "cut off");
    const panels = fences(element, (part) => part.matches(PANELS));
    if (!seen.every(({ box }) => panels.every((panel) => holds(panel, box))))
      report(element, "outside its panel");
  }

  /** Only a `.short` name may be cut, and what is left must tell it from the others. */
  function checkShortNames() {
    const owners = new Map();
    for (const name of all(".name.short")) {
      const parts = [name, ...name.querySelectorAll("*")].filter(shown);
      const spell = (read) => parts.flatMap(read).reduce((word, { letter }) => word + letter, "");
      const [whole, seen] = [spell(letters), spell(readable)];
      if (seen !== whole && [...seen].length < 2) report(name, `only "${seen}" is left`);
      if ((owners.get(seen) ?? whole) !== whole) report(name, `two names read "${seen}"`);
      owners.set(seen, whole);
    }
  }

  function checkTarget(target) {
    const { offsetWidth: width, offsetHeight: height } = target;
    if (Math.max(width, height) < least.target || Math.min(width, height) < least.thin_target)
      report(target, `target of ${width}x${height} px`);
  }

  function checkPlace(part) {
    const box = part.getBoundingClientRect();
    const isPanel = (other) => other !== part && other.matches(`${PANELS}, .table-screen`);
    if (!fences(part, isPanel).every((panel) => holds(panel, box)))
      report(part, "outside its panel");
  }

  for (const element of all("*")) if (letters(element).length) checkText(element);
  checkShortNames();
  all(TARGETS).forEach(checkTarget);
  all(`${TARGETS}, .card`).forEach(checkPlace);
  const scrollers = all("*").filter((part) => scrolls(part) && !part.matches("textarea"));
  for (const part of [document.documentElement, ...scrollers]) {
    if (part.scrollWidth > part.clientWidth) report(part, "scrolls sideways");
    if (tv && part.scrollHeight > part.clientHeight + 1) report(part, "scrolls");
  }
  return [...faults];
};
