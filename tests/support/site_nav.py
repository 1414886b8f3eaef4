"""Getting about by the bar at the top of every page."""


def go_home(page):
    page.locator(".site-nav [href='./']").click()


def find_tool(page, tool):
    """Open the part of the site that has it, and answer with its link."""
    part = "learn" if tool in ("practice", "review") else "cards"
    page.locator(f".site-nav [href={part}]").click()
    link = page.locator(f"#app:not([inert]) .tool[href={tool}]")
    link.wait_for()
    return link
