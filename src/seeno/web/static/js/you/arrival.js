// Becoming a player on this device: by a name, a recovery phrase, a QR code or a file.

import { ApiError, request } from "../core/api.js";
import { field, fileButton, form, problem } from "../core/controls.js";
import { h } from "../core/dom.js";
import { facts } from "../core/facts.js";
import { attempt, confirmFirst, redraw } from "../core/page.js";
import { isEmpty, restoredWords, restorePlayers } from "../core/player-backup.js";
import { choosePlayer, playerNamed, takeIn } from "../core/players.js";
import { t } from "../core/text.js";
import { ensurePlayer } from "../widgets/counting.js";
import { PHRASE_LENGTH, readPhrase } from "./phrase.js";

/** @typedef {{name?: string, phrase?: string, file?: string, news?: string}} Told */

export class Arrival {
  /** Refusals by their place, and what a restore has done. @type {Told} */
  told = {};

  /** @param {(news?: string) => unknown} arrived */
  constructor(arrived) {
    this.arrived = arrived;
  }

  /** @param {string} usualName */
  render(usualName) {
    const { told } = this;
    return [
      h("p", null, t("you.about_player")),
      form(
        ({ name }) => this.#try("name", async () => void choosePlayer(await ensurePlayer(name))),
        { class: "stack" },
        field(t("you.your_name"), { name: "name", required: true, value: usualName }),
        problem(told.name ?? null),
        h("button.button.primary", { type: "submit" }, t("you.start")),
      ),
      h(
        "details.elsewhere",
        null,
        h("summary", null, t("you.played_elsewhere")),
        h("div.stack", null, !facts.pocket && this.#phraseForm(), this.fileChooser()),
      ),
    ];
  }

  fileChooser() {
    /** @param {File} file */
    const read = (file) =>
      this.#try("file", async () => {
        this.told.news = t("you.restoring");
        redraw();
        const restored = await restorePlayers(file);
        if (!restored.players)
          throw new ApiError("no_players", t("you.backup_without_players"), 400);
        return [t("you.restored"), ...restoredWords(restored)].join(" ");
      });
    return [
      fileButton(t("you.restore"), read),
      h("p", { role: "status", hidden: !this.told.news }, this.told.news),
      problem(this.told.file ?? null),
    ];
  }

  #phraseForm() {
    const input = { name: "phrase", required: true, autocapitalize: "none", spellcheck: "false" };
    return form(
      ({ phrase }) => this.#try("phrase", async () => void takeIn(await byPhrase(phrase))),
      { class: "stack" },
      field(t("you.type_phrase", { n: PHRASE_LENGTH }), input),
      problem(this.told.phrase ?? null),
      h("button.button", { type: "submit" }, t("you.recover")),
    );
  }

  /** @param {keyof Told} place @param {() => Promise<string | undefined>} action Answers with its news. */
  #try(place, action) {
    this.told = {};
    return attempt(
      async () => {
        const news = await action();
        this.told = {};
        await this.arrived(news);
      },
      (message) => {
        this.told = { [place]: message };
      },
    );
  }
}

/** @param {string} typed */
async function byPhrase(typed) {
  const { key, unknown, count } = readPhrase(typed);
  if (unknown) throw new ApiError("bad_phrase", t("you.unknown_word", { word: unknown }), 400);
  if (!key) {
    throw new ApiError(
      "bad_phrase",
      t("you.word_count", { n: count ?? 0, of: PHRASE_LENGTH }),
      400,
    );
  }
  const { name } = await request("GET api/player", { token: key }).catch((error) => {
    throw error.status === 401 ? new ApiError("bad_phrase", t("you.wrong_phrase"), 401) : error;
  });
  const namesake = playerNamed(name);
  if (namesake && namesake.key !== key && !(await isEmpty(namesake))) {
    throw new ApiError("namesake", t("you.namesake", { name }), 409);
  }
  return { key, name };
}

/** Anyone can send such a link, so it adds nobody unasked. @param {string} link @param {() => unknown} arrived */
export function offerLinkedPlayer(link, arrived) {
  return attempt(async () => {
    const player = await byPhrase(link);
    confirmFirst(t("you.add_question", { name: player.name }), t("you.add"), () => {
      takeIn(player);
      return arrived();
    });
  });
}
