// A tab that has opened a table with `?tv` is a shared screen on every page, until it is closed.

const MARK = "seeno.screen";

const asked = new URLSearchParams(location.search).has("tv");
const shared = asked || isMarked();

export function isSharedScreen() {
  return shared;
}

function isMarked() {
  try {
    return sessionStorage.getItem(MARK) !== null;
  } catch {
    return false;
  }
}

function mark() {
  try {
    // Whatever the tab kept while it was one player's may hold a hand.
    sessionStorage.clear();
    sessionStorage.setItem(MARK, "true");
  } catch {
    // A browser that forbids storage has no keys to hide.
  }
}

if (asked && !isMarked()) mark();

// Back can restore a page just as it was drawn before the tab was shared.
addEventListener("pageshow", () => {
  if (shared || !isMarked()) return;
  document.body.replaceChildren();
  location.reload();
});
