// Under a finished game: whose progress it counts for, and the way to make it count.

import { goTo } from "../core/address.js";
import { ApiError, request } from "../core/api.js";
import { button, choice, field, form, problem } from "../core/controls.js";
import { h } from "../core/dom.js";
import { attempt, openDialog, redraw } from "../core/page.js";
import {
  canKeepPlayers,
  choosePlayer,
  currentPlayer,
  playerNamed,
  players,
  tagOf,
} from "../core/players.js";
import { isSharedScreen } from "../core/shared-screen.js";
import { prefs } from "../core/storage.js";
import { t } from "../core/text.js";

/** @typedef {import("../core/players.js").Player} Player */
/** @typedef {import("../core/counting.js").CountableSeat} CountableSeat */

/** The player of this name on this device, who is made if there is none. @param {string} name */
export async function ensurePlayer(name) {
  const known = playerNamed(name);
  if (known) return known;
  if (!canKeepPlayers()) throw new ApiError("no_storage", t("you.no_storage"), 0);
  return request("POST api/players", { body: { name } }, choosePlayer);
}

/** @param {string} game @param {CountableSeat[]} seats Those that someone at this device may have played. */
export function countingButtons(game, seats) {
  if (isSharedScreen()) return null;
  /** @param {Player} player */
  const seatOf = (player) => seats.find((seat) => seat.counted === tagOf(player));
  const counted = players().filter(seatOf);
  const open = seats.filter((seat) => counted.every((player) => tagOf(player) !== seat.counted));
  /** The game may have been removed there since, and is wanted back. @param {Player} player */
  const toProgress = async (player) => {
    await attempt(async () => seatOf(player)?.count(player));
    choosePlayer(player);
    await goTo(`you?game=${game}`);
  };
  const named = open.flatMap((seat) => {
    const player = playerNamed(seat.name);
    const count = () => player && attempt(() => seat.count(player));
    const isFree = player && counted.every(({ key }) => key !== player.key);
    return isFree
      ? button(t("you.count_for", { name: seat.name }), count, { icon: "plus", key: seat.name })
      : [];
  });
  const more = counted.length + named.length ? "you.count_another" : "you.keep_progress";
  return [
    counted.map((player) =>
      button(t("you.progress_of", { name: player.name }), () => toProgress(player), {
        icon: "person",
        key: player.key,
      }),
    ),
    named,
    open.length > named.length &&
      button(t(more), () => askWho(open, counted), { icon: "plus", key: "count" }),
  ];
}

/** @param {CountableSeat[]} seats @param {Player[]} counted They have a seat in this game already. */
function askWho(seats, counted) {
  const free = players().filter((player) => counted.every(({ key }) => key !== player.key));
  const own = seats.find((seat) => playerNamed(seat.name)?.key === currentPlayer()?.key);
  /** @type {{seat: CountableSeat, refusal: string | null}} */
  const state = { seat: own ?? seats[0], refusal: null };
  /** @param {CountableSeat} seat */
  const choose = (seat) => {
    state.seat = seat;
    redraw();
  };
  /** @param {string} name @param {() => void} close */
  const countFor = (name, close) =>
    attempt(
      async () => {
        await state.seat.count(await ensurePlayer(name));
        close();
      },
      (message) => {
        state.refusal = message;
      },
    );
  const options = seats.map((seat) => /** @type {const} */ ([seat, seat.name]));
  openDialog(
    () => t("you.keep_progress"),
    (close) => [
      h("p", null, t("you.about_player")),
      seats.length > 1 && choice(t("you.which_seat"), options, state.seat, choose),
      free.map(({ name, key }) =>
        button(t("you.count_for", { name }), () => countFor(name, close), { key }),
      ),
      form(
        ({ name }) => countFor(name, close),
        { class: "stack" },
        field(t(free.length ? "you.or_new_name" : "you.your_name"), {
          name: "name",
          required: true,
          // A seat for which no name was given has a stand-in.
          value: seats.length > 1 || prefs().name ? state.seat.name : "",
        }),
        problem(state.refusal),
        h("button.button.primary", { type: "submit" }, t("you.count_it")),
      ),
    ],
  );
}
