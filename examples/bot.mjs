// A bot for Hol's der Geier: the more is at stake, the higher the card.
//
//   seeno arena geier "cmd:node examples/bot.mjs" random random

import { createInterface } from "node:readline";

for await (const line of createInterface({ input: process.stdin })) {
  const view = JSON.parse(line);
  if (!view.ask) continue; // The game is over, and no answer is wanted.
  const pot = view.pot.reduce((sum, prize) => sum + prize, 0);
  const wanted = pot > 0 ? pot + 5 : -2 * pot;
  const nearest = (a, b) => (Math.abs(b - wanted) < Math.abs(a - wanted) ? b : a);
  console.log(view.legal.reduce(nearest));
}
