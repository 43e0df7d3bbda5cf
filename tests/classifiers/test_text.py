from hypothesis import given, settings
from hypothesis import strategies as st

from classifiers.text import Dictionary, normalise


def test_folds_width_case_and_traditional_characters():
    assert normalise("２２０ｋＶ主變").text == "220kv主变"


def test_positions_survive_characters_that_change_length():
    normalised = normalise("90℃\u200b套管")
    start = normalised.text.index("套管")
    assert normalised.source_span(start, start + 2) == (4, 6)


def test_an_exponent_is_not_made_a_digit():
    assert normalise("10³").text == "10³"


@settings(derandomize=True)
@given(st.text())
def test_every_character_has_an_origin(source):
    normalised = normalise(source)
    assert len(normalised.origins) == len(normalised.text)
    assert list(normalised.origins) == sorted(normalised.origins)


def test_a_listed_word_is_not_found_inside_a_latin_word():
    assert Dictionary({"ct": 1}).find("action a相ct") == [(9, 11, 1)]
