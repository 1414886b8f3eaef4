// Plays, or keeps a pad, as fast as the page allows, and logs all that the page shows as made.

window.drive = () => {
  const find = (selector) => document.querySelector(selector);
  const named = (name) =>
    [...document.querySelectorAll("button")].findLast((each) => each.textContent === name);
  let chosen = null;

  new MutationObserver(() => {
    const held = [...document.querySelectorAll(".hand .figure")].map((card) => card.textContent);
    if (chosen && !held.includes(chosen)) {
      console.info(`made ${chosen}`);
      chosen = null;
    }
    const entries = document.querySelectorAll(".entry:not(.unsent)").length;
    if (entries) console.info(`entries ${entries}`);
  }).observe(document.body, { subtree: true, childList: true, attributes: true });

  function play() {
    if (find("dialog[open] .primary")) return find("dialog[open] .primary").click();
    if (find(".prompt.yours")) return find(".hand button").click();
    if (!find(".confirm")) return;
    chosen = find(".hand [aria-pressed=true]").dataset.move;
    find(".confirm").click();
  }

  function write() {
    const field = find("dialog[open] input");
    if (!field) return named("Type bullheads")?.click();
    field.value = "1";
    field.dispatchEvent(new Event("input", { bubbles: true }));
    named("Save").click();
  }

  setInterval(location.pathname.includes("/pad/") ? write : play, 25);
};
