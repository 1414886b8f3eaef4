// What the pocket site does once, before its first page.

import { device } from "../core/api.js";
import { redraw } from "../core/page.js";
import { loadText } from "../core/text.js";
import { keepCopies } from "./copies.js";
import { watchForOffer } from "./home-screen.js";
import { askPython, PythonSocket, startPython } from "./python.js";
import { pocketSection } from "./section.js";
import { showStatus, statusChanges } from "./status.js";

/** @typedef {typeof pocket} Pocket */

const pocket = { ask: askPython, Socket: PythonSocket, section: pocketSection };
device.pocket = pocket;
watchForOffer();
startPython();
await Promise.all([keepCopies(), loadText(["pocket", "you"])]);
showStatus();
statusChanges.addEventListener("change", redraw);
