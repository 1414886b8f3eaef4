// Plays scenes in time. A page draws `stage.frame` inside an element of class "stage".

import { announce, redraw } from "../core/page.js";
import { prefs } from "../core/storage.js";
import { say } from "../core/text.js";
import { later } from "../core/visit.js";
import { beatsOf, restingFrame } from "./frames.js";
import { glide } from "./motion.js";
import { playSound, wakeSoundOnTaps } from "./sound.js";

/** @import { Board, Scene } from "../core/shapes.js" */

const PACE = { slow: 1.7, normal: 1, fast: 0.35 };
const GLIDE_MS = 480;

export class Stage {
  /** @type {import("./frames.js").Frame | null} */
  frame = null;
  playing = false;
  /** Awaited after each event, so that a guide can stop to explain it.
   * @type {(event: import("./frames.js").GameEvent) => Promise<void> | void} */
  afterEvent = () => {};
  #skipping = false;
  #wake = () => {};
  #performance = 0;

  constructor() {
    wakeSoundOnTaps();
  }

  /** Show the table at rest. @param {Board} board @param {Scene | null} last */
  rest(board, last) {
    const moved = this.frame !== null && this.frame.board !== board && !document.hidden;
    this.frame = restingFrame(board, last);
    if (this.playing && moved) {
      this.playing = false;
      glide(redraw, GLIDE_MS * Math.min(1, PACE[prefs().speed]));
    } else {
      this.playing = false;
      redraw();
    }
  }

  /**
   * Play a scene's events from number `from`, in no more than `limitMs`. Follow it with `rest`.
   * @param {Scene} scene
   */
  async play(scene, from = 0, limitMs = Number.POSITIVE_INFINITY) {
    const beats = beatsOf(scene).slice(from);
    const length = beats.flat().reduce((sum, beat) => sum + beat.ms, 0);
    const pace = Math.min(PACE[prefs().speed], limitMs / length);
    this.playing = true;
    this.#skipping = false;
    const performance = ++this.#performance;
    for (const [index, event] of scene.events.slice(from).entries()) {
      announce(say(event.say));
      for (const beat of beats[index]) {
        await this.#show(beat, pace);
        if (performance !== this.#performance) return;
      }
      await this.afterEvent(event);
    }
  }

  /** Abandon the scene where it is. */
  cancel() {
    this.#performance += 1;
  }

  /** Go straight to the end of the scene. */
  skip() {
    this.#skipping = true;
    this.#wake();
  }

  /** @param {import("./frames.js").Beat} beat @param {number} pace */
  async #show({ frame, ms, sound }, pace) {
    this.frame = frame;
    if (this.#skipping || document.hidden) return;
    const taker = frame.gain !== undefined || frame.board.ask === "draft" ? frame.seat : undefined;
    glide(redraw, Math.min(GLIDE_MS * (taker === undefined ? 1 : 1.5), ms) * pace, taker);
    if (sound) playSound(sound);
    await new Promise((resolve) => {
      this.#wake = () => resolve(null);
      later(this.#wake, ms * pace);
    });
  }
}
