// Getting the whole site onto the device, and a newer version when there is one.

import { facts } from "../core/facts.js";
import { setStatus, status } from "./status.js";

/** @import { Report } from "./service-worker.js" */

const RETRY_MS = 4000;
const VERSION = facts.files.replace("/", "");

/** @type {{storing: Promise<void> | null, onreport: (report: Report) => void}} */
const site = { storing: null, onreport: () => {} };

/** Resolves when Python may be loaded: from the device, or else from the host. */
export function storeSite() {
  site.storing ??= store().catch(() => setStatus({ offline: "refused" }));
  return site.storing;
}

async function store() {
  // Plain http, and some private windows.
  if (!navigator.serviceWorker)
    return setStatus({ offline: isSecureContext ? "refused" : "insecure" });
  navigator.serviceWorker.onmessage = ({ data }) => site.onreport(data);
  const wasStored = !!navigator.serviceWorker.controller;
  const trying = keepTrying();
  if (wasStored) trying.catch(() => setStatus({ offline: "refused" }));
  else await trying;
}

async function keepTrying() {
  for (;;) {
    const { failure, version } = await tryOnce();
    if (failure === "storage") return setStatus({ offline: "full" });
    if (!failure)
      return version === VERSION ? setStatus({ offline: "ready" }) : becomeStoredVersion();
    setStatus({ offline: "broken" });
    await new Promise((resolve) => {
      setTimeout(resolve, RETRY_MS);
      addEventListener("online", resolve, { once: true });
    });
  }
}

/** The host changed during the first visit. Python has not started, so nothing is under way. */
function becomeStoredVersion() {
  location.reload();
  return new Promise(() => {});
}

/** @returns {Promise<Report>} How it ended. */
async function tryOnce() {
  const broken = /** @type {const} */ ({ version: "", failure: "network" });
  const registration = await register();
  if (!registration) return broken;
  const coming = registration.active ? null : (registration.installing ?? registration.waiting);
  return new Promise((resolve) => {
    site.onreport = (report) => {
      if (report.otherTabs) setStatus({ update: "other_tabs" });
      // A later version is fetched quietly.
      if (status.offline === "ready" || (!coming && report.version !== VERSION && !report.stored))
        return;
      if (report.total)
        setStatus({ offline: "downloading", share: (report.done ?? 0) / report.total });
      if (report.stored || report.failure) resolve(report);
    };
    coming?.addEventListener("statechange", () => {
      // Its own report, which says why, may still be on the way.
      if (coming.state === "redundant") setTimeout(() => resolve(broken), RETRY_MS / 4);
      if (coming.state === "activated") coming.postMessage("check");
    });
    if (!coming && !registration.active) resolve(broken);
    registration.active?.postMessage("check");
    watchForUpdate(registration);
  });
}

/** Null if the host cannot be reached. A browser that forbids it throws. */
async function register() {
  const root = document.baseURI;
  const known = await navigator.serviceWorker.getRegistration(root);
  if (known?.active && known.scope === root) return known;
  return navigator.serviceWorker.register(new URL("sw.js", root)).catch((error) => {
    if (error instanceof TypeError || error.name === "AbortError") return null;
    throw error;
  });
}

/** @param {ServiceWorkerRegistration} registration */
function watchForUpdate(registration) {
  const look = () => {
    const waits = registration.waiting && navigator.serviceWorker.controller;
    if (waits && !status.update) setStatus({ update: "ready" });
    registration.installing?.addEventListener("statechange", look, { once: true });
  };
  registration.onupdatefound = look;
  look();
  // On a home screen the page may stay open for weeks.
  document.onvisibilitychange = () => {
    if (!document.hidden) registration.update().catch(() => null);
  };
}

/** The new version takes over, unless another tab still uses this one. */
export async function update() {
  navigator.serviceWorker.oncontrollerchange = () => location.reload();
  const { waiting } = (await navigator.serviceWorker.getRegistration()) ?? {};
  if (waiting) waiting.postMessage("update");
  else location.reload();
}
