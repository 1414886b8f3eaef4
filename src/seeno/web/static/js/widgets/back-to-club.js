// A club's game is followed by the club's next seating, and not by a rematch.

import { linkButton } from "../core/controls.js";
import { clubOf } from "../core/saved-clubs.js";
import { t } from "../core/text.js";

/** Nothing, unless a club has seated it. @param {string} game A table's or a pad's code. */
export function backToClub(game) {
  const club = clubOf(game);
  return club
    ? linkButton(t("ui.to_club"), `club/${club}`, { class: "primary", icon: "people" })
    : null;
}
