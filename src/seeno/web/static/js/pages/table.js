import { playSound } from "../board/sound.js";
import { keepAwake } from "../core/awake.js";
import { h } from "../core/dom.js";
import { announce, sitePage, startPage } from "../core/page.js";
import { say, t } from "../core/text.js";
import { arrivalScreen, claimScreen, troubleScreen } from "../table/arrival.js";
import { banners, tellNews } from "../table/banners.js";
import { startTicking } from "../table/clock.js";
import { direct, director, stage } from "../table/director.js";
import { endingScreen, loadHistory } from "../table/ending.js";
import { guideAtRest } from "../table/guide.js";
import { loadInvite } from "../table/invite.js";
import { lobbyScreen } from "../table/lobby.js";
import { announceTurn, playingScreen, restoreFocus } from "../table/playing.js";
import { followRematch } from "../table/rematch.js";
import { connect, isArriving, seatedLinks, session } from "../table/session.js";

/** @typedef {import("../table/link.js").Snapshot} Snapshot */

/** @type {Snapshot | null} */
let previous = null;

function render() {
  const { table, links } = session;
  queueMicrotask(restoreFocus);
  if (table) return screen(table);
  const trouble = links[0]?.trouble;
  return trouble ? troubleScreen(trouble) : sitePage("", h("p", null, t("ui.loading")));
}

/** @param {Snapshot} table */
function screen(table) {
  const claiming = session.links.find((link) => link.table?.you?.claim);
  if (claiming && !seatedLinks().length) return claimScreen(claiming);
  if (isArriving() && table.status !== "finished") return arrivalScreen(table);
  if (!stage.frame) return lobbyScreen(table);
  if (table.result && !stage.playing) return endingScreen(table, table.result);
  return playingScreen(table, stage.frame);
}

session.onTable = (table) => {
  if (!previous && (table.status === "lobby" || session.tv)) loadInvite();
  if (previous?.status === "lobby" && table.status !== "lobby") scrollTo(0, 0);
  if (previous?.status !== table.status) keepAwake(session.tv || table.status !== "finished");
  if (table.status === "finished") followRematch(table);
  previous = table;
  tellNews(table);
  direct(table);
};

director.onRest = () => {
  const { table } = session;
  if (table?.result) {
    loadHistory();
    announce(table.result.say.map(say).join(" "));
    playSound("end");
  } else if (table && !isArriving()) {
    announceTurn(table);
    guideAtRest();
  }
};

await startPage(
  ["board", "table", "options", "how", "guide", "notice", "coach"],
  render,
  () => session.table && banners(session.table),
);
connect();
startTicking();
