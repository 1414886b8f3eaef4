// Small tunes, made on the spot. Silent unless the player has turned sound on.

import { prefs } from "../core/storage.js";
import { listen } from "../core/visit.js";

// Pitches in hertz, and the seconds between them.
const TUNES = {
  call: { notes: [587, 523], gap: 0.3 },
  flip: { notes: [784, 1047], gap: 0.05 },
  place: { notes: [330], gap: 0.05 },
  out: { notes: [294, 294], gap: 0.12 },
  loss: { notes: [247, 220, 165], gap: 0.13 },
  gain: { notes: [659, 784, 988], gap: 0.09 },
  react: { notes: [880, 1175], gap: 0.07 },
  end: { notes: [523, 659, 784, 1047], gap: 0.15 },
};

/** @typedef {keyof typeof TUNES} Sound */

/** @type {AudioContext | undefined} */
let audio;

/** Phones allow sound only from a context that a tap has woken. */
export function wakeSoundOnTaps() {
  listen(window, "click", wake);
}

function wake() {
  if (!prefs().sound) return;
  audio ??= new AudioContext();
  audio.resume();
}

/** @param {Sound} sound */
export function playSound(sound) {
  if (audio?.state !== "running" || !prefs().sound) return;
  const { notes, gap } = TUNES[sound];
  for (const [index, frequency] of notes.entries()) {
    const start = audio.currentTime + index * gap;
    const end = start + gap + 0.15;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const loudness = new GainNode(audio);
    loudness.gain.setValueAtTime(0.2, start);
    loudness.gain.exponentialRampToValueAtTime(0.001, end);
    tone.connect(loudness).connect(audio.destination);
    tone.start(start);
    tone.stop(end);
  }
}
