// A club's game is followed by the club's next seating, and not by a rematch.

import { linkButton } from "../core/controls.js";
import { t } from "../core/text.js";

/** @param {string | null | undefined} club The code of the club that seated the game, if any. */
export function backToClub(club) {
  return club
    ? linkButton(t("ui.to_club"), `club/${club}`, { class: "primary", icon: "people" })
    : null;
}
