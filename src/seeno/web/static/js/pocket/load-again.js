// One script that fails to arrive leaves the page blank, and a home screen has no reload button.
// This imports nothing, so that it runs whichever other script was lost.

/** @param {Event} event */
function loadAgainIfBlank(event) {
  const isScript = event instanceof ErrorEvent || event.target instanceof HTMLScriptElement;
  if (!isScript || document.getElementById("app")?.hasChildNodes()) return;
  const [load] = /** @type {PerformanceNavigationTiming[]} */ (
    performance.getEntriesByType("navigation")
  );
  // Only once: a fault that stays is reported as usual.
  if (load?.type !== "navigate" && load?.type !== "back_forward") return;
  event.preventDefault();
  const cause = event instanceof ErrorEvent ? event.message : "Failed to fetch a script";
  console.warn(`The page could not start, and is loaded again: ${cause}`);
  location.reload();
}

addEventListener("error", loadAgainIfBlank, true);
