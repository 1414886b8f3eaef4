"""Measures whether a page can be read and pressed: ``assert illegible(page) == []``."""

from pathlib import Path

NARROW_PHONE = (320, 568)
# A family's names begin alike, and so do these. The last is as long as a name may be.
LONG_NAMES = (
    "おじいちゃん",
    "おばあちゃん",
    "おとうさん",
    "おかあさん",
    "となりの山田さんちのおにいちゃん",
    "となりの山田さんちのおねえちゃん",
    "Christopher",
    "Christina",
    "さくら",
    "じゅげむじゅげむごこうのすりきれかいじゃりすいぎ",
)

# In CSS pixels. A target needs `target` one way and `thin_target` the other.
_IN_THE_HAND = {"text": 11, "furigana": 10, "figure": 9, "target": 44, "thin_target": 32}
_FROM_THE_SOFA = {**_IN_THE_HAND, "text": 22, "furigana": 16, "figure": 16}
_MEASURE = Path(__file__).with_suffix(".js").read_text("utf-8")


def illegible(page, tv=False):
    """What is too small, cut off or out of place, as readable lines. An open dialog is measured
    in place of the page. A ``tv`` is 1920x1080, is read from afar, and may not scroll."""
    return page.evaluate(_MEASURE, {"least": _FROM_THE_SOFA if tv else _IN_THE_HAND, "tv": tv})
