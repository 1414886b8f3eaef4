// Moves cards from where they were drawn to where they are drawn now.

import { onLeave } from "../core/visit.js";

const EASING = "cubic-bezier(.3, .1, .2, 1)";

function isCalm() {
  return document.documentElement.dataset.motion === "reduced";
}

/**
 * Redraw, and animate the difference. A card that leaves the screen flies to `seat`, if given.
 * @param {() => void} redraw
 * @param {number} duration
 * @param {number} [seat]
 */
export function glide(redraw, duration, seat) {
  if (isCalm()) {
    redraw();
    return;
  }
  const before = visibleCards();
  redraw();
  const after = visibleCards();
  const timing = { duration, easing: EASING };
  for (const [id, now] of after) {
    const old = before.get(id);
    if (!old) {
      const turn = ["perspective(30em) rotateY(90deg) scale(1.25)", "none"];
      now.card.animate({ transform: turn }, timing);
    } else if (Math.hypot(old.box.x - now.box.x, old.box.y - now.box.y) > 1) {
      // The draft's cards close ranks, and a hundred flights would hide the one that matters.
      if (now.card.closest(".pool")) continue;
      now.card.animate({ opacity: [0, 0] }, timing);
      fly(now.card, old.box, now.box, timing, 1);
    }
  }
  const pile = document.querySelector(`.stage .player[data-seat="${seat}"]`);
  for (const [id, old] of before) {
    if (!pile || after.has(id)) continue;
    const { x, y, width, height } = pile.getBoundingClientRect();
    const target = new DOMRect(x + width / 2, y + height / 4, old.box.width / 2, 0);
    fly(old.card, old.box, target, timing, 0.3);
  }
}

function visibleCards() {
  const cards = [...document.querySelectorAll(".stage [data-card]")];
  const measured = cards.map((card) => ({ card, box: card.getBoundingClientRect() }));
  const visible = measured.filter(({ box }) => box.height > 0);
  return new Map(visible.map((seen) => [seen.card.getAttribute("data-card"), seen]));
}

/**
 * A copy makes the flight, above everything, so that no panel can clip or cover it.
 * @param {Element} card
 * @param {DOMRect} from
 * @param {DOMRect} to
 * @param {KeyframeAnimationOptions} timing
 * @param {number} opacity
 */
function fly(card, from, to, timing, opacity) {
  const copy = /** @type {HTMLElement} */ (card.cloneNode(true));
  const width = Math.max(from.width, to.width);
  copy.classList.add("flying");
  copy.setAttribute("aria-hidden", "true");
  copy.style.setProperty("--card", `${width}px`);
  document.body.append(copy);
  /** @param {DOMRect} box */
  const at = (box) => `translate(${box.x}px, ${box.y}px) scale(${box.width / width})`;
  const flight = copy.animate({ transform: [at(from), at(to)], opacity: [1, opacity] }, timing);
  flight.onfinish = () => copy.remove();
  onLeave(endFlights);
}

function endFlights() {
  for (const copy of document.querySelectorAll(".flying")) copy.remove();
}
