"""Tapping cards and buttons on the referee's page and the score pad."""

# However busy the machine is, the page must see the taps as quick ones.
_HOLD_TIMERS = """() => {
  const wait = setTimeout;
  const held = new Map();
  window.setTimeout = (action, ms) => {
    if (!(ms > 0 && ms < 1000)) return wait(action, ms);
    const id = wait(action, 60_000);
    held.set(id, action);
    return id;
  };
  const clear = clearTimeout;
  window.clearTimeout = (id) => (held.delete(id), clear(id));
  window.resumeTimers = () => {
    Object.assign(window, { setTimeout: wait, clearTimeout: clear });
    for (const [id, action] of held) clear(id), action();
  };
}"""


def tap(page, kind, *cards):
    for card in cards:
        face = page.get_by_text(str(card), exact=True)
        page.locator(f".picker.{kind} .pick").filter(has=face).click()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def drum(page, *targets):
    """Tap in quick succession where each target lies now, whatever comes to lie there."""
    targets[0].hover()
    boxes = [target.bounding_box() for target in targets]
    page.evaluate(_HOLD_TIMERS)
    for box in boxes:
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(100)
    # Unlike `evaluate`, this survives a tap that has opened another page.
    page.wait_for_function("() => (window.resumeTimers?.(), true)")


def press_twice(page, name):
    target = page.get_by_role("button", name=name, exact=True).last
    drum(page, target, target)
