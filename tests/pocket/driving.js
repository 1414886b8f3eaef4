// Plays, or keeps a pad, as fast as the page allows, and logs all that the page shows as made.

window.drive = () => {
  const find = (selector) => document.querySelector(selector);
  const named = (name) =>
    [...document.querySelectorAll("button")].findLast((each) => each.textContent === name);
  let chosen = null;

  new MutationObserver((changes) => {
    const said = changes
      .flatMap((change) => [...change.addedNodes])
      .map((node) => node.textContent);
    if (said.includes(window.MOVE_IS_IN)) console.info(`made ${chosen}`);
    const entries = document.querySelectorAll(".entry:not(.unsent)").length;
    if (entries) console.info(`entries ${entries}`);
  }).observe(document.body, { subtree: true, childList: true, attributes: true });

  function play() {
    if (find("dialog[open] .primary")) return find("dialog[open] .primary").click();
    if (!find(".prompt.yours")) return;
    const card = find(".hand button");
    if (card.getAttribute("aria-pressed") !== "true") return card.click();
    chosen = card.dataset.move;
    find(".confirm")?.click();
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
