"""Tapping cards and buttons on the referee's page and the score pad."""


def tap(page, kind, *cards):
    for card in cards:
        face = page.get_by_text(str(card), exact=True)
        page.locator(f".picker.{kind} .pick").filter(has=face).click()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()


def drum(page, *targets):
    """Tap where each target lies now, 120 ms apart, whatever comes to lie there meanwhile."""
    targets[0].click(trial=True)
    for box in [target.bounding_box() for target in targets]:
        page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        page.wait_for_timeout(120)


def press_twice(page, name):
    target = page.get_by_role("button", name=name, exact=True).last
    drum(page, target, target)
