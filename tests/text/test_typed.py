import pytest

from seeno.text.typed import parse_int, printable, quote


@pytest.mark.parametrize(
    ("text", "number"),
    [("１２", 12), (" ＋４　", 4), ("－３", -3), ("ー3", -3), ("（５）", -5), ("\u200e7", 7)],
)
def test_a_number_is_read_as_people_type_it(text, number):
    assert parse_int(text) == number


@pytest.mark.parametrize("text", ["", "-", "--3", "1 2", "1_0", "1.5", "(-3)", "9" * 5000])
def test_what_is_not_plainly_one_number_is_none(text):
    assert parse_int(text) is None


def test_text_shown_back_cannot_steer_a_terminal_but_keeps_its_emoji():
    assert printable("a\x1b\n\u202e\x9b👨\u200d👩") == "a\\x1b\\n\\u202e\\x9b👨\u200d👩"


def test_a_quoted_value_is_short():
    assert len(quote("x" * 1000)) == 40
