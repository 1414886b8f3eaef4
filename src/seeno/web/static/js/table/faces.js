// The reactions' pictures. They are drawn here because a TV's browser may have no emoji.

import { h } from "../core/dom.js";

/** @typedef {import("../core/shapes.js").ShownReaction["reaction"]} ReactionName */

const HEAD = "M16 2a14 14 0 1 0 .01 0z";

/** Each picture's paths, from the back, by their class in reactions.css. @type {Record<ReactionName, Record<string, string>>} */
const FACES = {
  yay: {
    skin: "M16 1.5l4.9 8.3 9.6 2.2-6.4 7.3.9 10.2-9-4-9 4 .9-10.2L1.5 12l9.6-2.2z",
    line: "M11 15q1.5-2.5 3 0M18 15q1.5-2.5 3 0",
    dark: "M12.5 18.3h7a3.5 3.5 0 0 1-7 0z",
  },
  nice: {
    skin: "M9 15l5-6 1-6c4-.5 5 3 3.5 9H26c3 0 3.5 3 2 4.5 1 1.5.5 3.5-.8 4.2.5 1.8-.2 3.3-1.5 3.8 0 2.5-1 4-3.7 4h-8l-5-2z",
    water: "M3 14h6v14.5H3z",
    line: "M23.5 16.5H28M23 20.7h4M22 24.5h3.5",
  },
  laugh: {
    skin: HEAD,
    line: "M9 9.5l4 2.3-4 2.2M23 9.5l-4 2.3 4 2.2",
    dark: "M8.5 18h15a7.5 7.5 0 0 1-15 0z",
    tongue: "M12 24q4-4 8 0-4 2.6-8 0z",
  },
  wow: {
    skin: HEAD,
    line: "M8.5 9q2-2.3 4.5-1.5M23.5 9q-2-2.3-4.5-1.5",
    dark: "M11.5 11.5a1.5 2 0 1 0 .01 0zM20.5 11.5a1.5 2 0 1 0 .01 0zM16 18.5a3 4 0 1 0 .01 0z",
  },
  oh_no: {
    pale: HEAD,
    line: "M8 11l5-2.5M24 11l-5-2.5M9.5 14.5h4M18.5 14.5h4M11.5 24q4.5-6 9 0",
    water: "M24.5 16.5c4.5 6 2.5 8 0 8s-4.5-2 0-8z",
  },
  hmm: {
    skin: HEAD,
    line: "M8.5 10.5h5M18.5 8.5q2.5-2.5 5 0M11.5 23l9-2",
    dark: "M12 13.5a1.2 1.5 0 1 0 .01 0zM21.5 12a1.2 1.5 0 1 0 .01 0z",
  },
};

export const REACTIONS = /** @type {ReactionName[]} */ (Object.keys(FACES));

/** It only decorates: its neighbour carries the words. @param {ReactionName} name */
export function face(name) {
  const paths = Object.entries(FACES[name]).map(([look, d]) => h(`path.${look}`, { d }));
  return h("svg.reaction-face", { viewBox: "0 0 32 32", "aria-hidden": true }, paths);
}
