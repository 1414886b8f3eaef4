"""Tapping cards and buttons on the referee's page and the score pad."""


def tap(page, kind, *cards):
    for card in cards:
        face = page.get_by_text(str(card), exact=True)
        page.locator(f".picker.{kind} .pick").filter(has=face).click()


def press(page, name):
    page.get_by_role("button", name=name, exact=True).last.click()
