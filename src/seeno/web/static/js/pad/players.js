// Between rounds: who is at the table, who leaves, and who joins or comes back.

import { button } from "../core/controls.js";
import { h } from "../core/dom.js";
import { openDialog } from "../core/page.js";
import { randomId } from "../core/storage.js";
import { t } from "../core/text.js";
import { who } from "./drafts.js";
import { openEditor } from "./editor.js";
import { padAfter, spotAt } from "./entries.js";
import { entries, write } from "./session.js";

/** @import { Session } from "./session.js" */

/** @param {Session} session */
export function openPlayers(session) {
  openDialog(
    () => t("pad.change_players"),
    (close) =>
      session.pad.players_may_change
        ? playerList(session, close)
        : h("p", null, t("rules.players_fixed")),
  );
}

/** @param {Session} session @param {() => void} close */
function playerList(session, close) {
  const written = entries(session);
  const { players, playing, table_size, most_seats } = padAfter(session.pad, written);
  const [fewest, most] = table_size;
  const isFull = playing.length >= most;
  /** @param {number} seat */
  function leave(seat) {
    close();
    write(session, spotAt(written, written.length), [{ id: randomId(), kind: "leave", seat }]);
  }
  /** @param {"join" | "return"} kind @param {number} [seat] */
  function arrive(kind, seat) {
    close();
    openEditor(session, kind, written.length, 0, seat);
  }
  const lines = players.map((name, seat) => {
    const action = playing.includes(seat)
      ? button(t("pad.leaves"), () => leave(seat), {
          "aria-label": t("pad.leaves_named", { name }),
          disabled: playing.length <= fewest,
        })
      : button(t("pad.comes_back"), () => arrive("return", seat), {
          "aria-label": t("pad.comes_back_named", { name }),
          disabled: isFull,
        });
    return h("li", { class: { gone: !playing.includes(seat) } }, who(name, seat), action);
  });
  const hasNoSeat = players.length >= most_seats;
  const remarks = [
    t("pad.leaving_about"),
    playing.length <= fewest && t("pad.table_fewest", { n: fewest }),
    isFull && t("pad.table_full", { n: most }),
    hasNoSeat && t("rules.too_many_seats", { most: most_seats }),
  ];
  return [
    button(t("referee.add_player"), () => arrive("join"), {
      class: "primary",
      icon: "plus",
      disabled: isFull || hasNoSeat,
    }),
    h("ul.plain-list.pad-players", null, lines),
    remarks.map((remark) => remark && h("p.muted", null, remark)),
  ];
}
