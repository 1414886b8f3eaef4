import json
from collections import Counter
from random import Random

import pytest

from seeno.errors import SeenoError
from seeno.study.practice.progress import LessonTally, Progress
from seeno.study.practice.puzzle import Setting
from seeno.study.practice.questions import course
from seeno.study.practice.saved import SavedProgress

GEIER, NIMMT = course("geier", Setting()), course("nimmt", Setting())


def learn(turns, is_right, progress=None):
    progress, rng, asked = progress or Progress(), Random(1), []
    for _ in range(turns):
        asked.append(progress.next_lesson(GEIER, rng))
        progress = progress.after(asked[-1], is_right(asked[-1]))
    return progress, asked


def test_lessons_open_in_order_and_all_can_be_passed():
    progress, asked = learn(70, lambda lesson: True)
    assert list(dict.fromkeys(asked)) == GEIER
    assert all(progress[lesson].passed for lesson in GEIER)


def test_a_lesson_that_is_not_passed_keeps_the_next_one_shut():
    _, asked = learn(100, lambda lesson: lesson != GEIER[2])
    assert set(asked) == set(GEIER[:3])


def test_a_weak_lesson_comes_back_most_often_and_the_others_still_come():
    known, _ = learn(200, lambda lesson: True)
    _, asked = learn(1000, lambda lesson: lesson != GEIER[4], known)
    (weakest, most), (_, second) = Counter(asked).most_common(2)
    assert weakest == GEIER[4]
    assert most > 5 * second
    assert set(asked) == set(GEIER)


def test_a_right_answer_wins_a_star_and_a_wrong_one_loses_two():
    progress, stars = Progress(), []
    for right in (True, True, True, True, False, False):
        progress = progress.after(GEIER[0], right)
        stars.append(progress[GEIER[0]].stars)
    assert stars == [1, 2, 3, 3, 1, 0]
    assert progress[GEIER[0]] == LessonTally(stars=0, asked=6, right=4)


def test_starting_again_keeps_the_other_game_and_lessons_of_later_releases():
    entry = {"stars": 2, "asked": 3, "right": 2}
    stored = {"version": 1, "lessons": {"two_pairs": entry, "which_row": entry, "later": entry}}
    left = Progress.from_json(stored).without("geier").to_json()
    assert left == {"version": 1, "lessons": {"which_row": entry, "later": entry}}


@pytest.mark.parametrize(
    "text",
    [
        "{",
        "[]",
        '{"version": 2, "lessons": {}}',
        '{"version": 1, "lessons": {"a": {"stars": 9, "asked": 1, "right": 1}}}',
        '{"version": 1, "lessons": {"a": {"stars": 1, "asked": "1", "right": 1}}}',
    ],
)
def test_a_file_that_cannot_be_read_is_named_and_left_alone(tmp_path, text):
    path = tmp_path / "stars.json"
    path.write_text(text)
    with pytest.raises(SeenoError, match=r"stars\.json"):
        SavedProgress(path)
    assert path.read_text() == text


def test_a_file_saved_by_notepad_reads_like_a_clean_one(tmp_path):
    progress = Progress().after(NIMMT[0], True)
    (tmp_path / "stars.json").write_text(json.dumps(progress.to_json()), "utf-16")
    assert SavedProgress(tmp_path / "stars.json").progress == progress


def test_an_empty_file_is_a_fresh_start(tmp_path):
    (tmp_path / "stars.json").touch()
    assert SavedProgress(tmp_path / "stars.json").progress == Progress()


def test_two_terminals_keep_each_others_stars(tmp_path):
    path = tmp_path / "new folder" / "stars.json"
    one, other = SavedProgress(path), SavedProgress(path)
    one.change(lambda progress: progress.after(NIMMT[0], True))
    other.change(lambda progress: progress.after(GEIER[0], True))
    assert set(SavedProgress(path).progress.standings) == {"which_row", "number_not_score"}
    assert list(path.parent.iterdir()) == [path]
