// Plays, or keeps a pad, as fast as the page allows, and logs all that the page shows as made.

// With no limit, a busy machine spends all its time drawing new entries and never stores the first.
const MOST_UNSENT = 2;

window.drive = () => {
  const find = (selector) => document.querySelector(selector);
  const named = (name) =>
    [...document.querySelectorAll("button")].findLast((each) => each.textContent === name);
  let chosen = null;
  let logged = 0;
  let submitted = null;

  new MutationObserver(() => {
    const held = [...document.querySelectorAll(".hand .figure")].map((card) => card.textContent);
    if (chosen && !held.includes(chosen)) {
      console.info(`made ${chosen}`);
      chosen = null;
    }
    const entries = document.querySelectorAll(".entry:not(.unsent)").length;
    if (entries !== logged) console.info(`entries ${entries}`);
    logged = entries;
  }).observe(document.body, { subtree: true, childList: true, attributes: true });

  function play() {
    if (find("dialog[open] .primary")) return find("dialog[open] .primary").click();
    if (find(".prompt.yours")) return find(".hand button").click();
    if (!find(".confirm")) return;
    chosen = find(".hand [aria-pressed=true]").dataset.move;
    find(".confirm").click();
  }

  function write() {
    if (document.querySelectorAll(".entry.unsent").length >= MOST_UNSENT) return;
    const field = find("dialog[open] input");
    if (!field) return named("Type bullheads")?.click();
    // Saving waits for a preview, and typing again would ask for another.
    if (field === submitted) return;
    submitted = field;
    field.value = "1";
    field.dispatchEvent(new Event("input", { bubbles: true }));
    named("Save").click();
  }

  setInterval(location.pathname.includes("/pad/") ? write : play, 25);
};
