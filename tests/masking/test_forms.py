"""The macro alone, on each form of row value and secret."""

import re
from random import Random

import pytest

from tests.masking.forms import HARMLESS, ROW_VALUES, SECRETS, logged, masked
from tests.support.estate import captured_logs
from tests.support.shared import require_shared

FORMS = ROW_VALUES + SECRETS + HARMLESS


@pytest.mark.parametrize("forms", [ROW_VALUES, SECRETS, HARMLESS], ids=["row values", "secrets", "harmless"])
def test_what_is_marked_goes_and_all_else_stays(mask, forms):
    found = mask(map(logged, forms))
    assert [found[logged(form)] for form in forms if found[logged(form)] != masked(form)] == []


def test_a_message_cut_inside_a_row_value_keeps_none_of_it(mask):
    cut = [logged(form)[: match.end()] for form in ROW_VALUES for match in re.finditer("Ze|Hara", logged(form))]
    assert [text for text in mask(cut).values() if re.search("Ze|Hara", text)] == []


def test_masking_twice_is_masking_once(mask):
    random, texts = Random(1), [logged(form) for form in FORMS]
    pieces = [text[: random.randint(1, len(text))] for text in texts * 3]
    joined = [random.choice([" ", "\n", " Cause: "]).join(random.sample(texts + pieces, 3)) for _ in range(500)]
    once = mask(texts + pieces + joined).values()
    assert {text: again for text, again in mask(once).items() if again != text} == {}


def test_a_value_of_a_megabyte_is_masked_whole(mask):
    value = "Zed\\\"\\' , " * 100_000
    forms = [
        f"Input data: «{value}»",
        f"Text «'{value}'» could not be parsed",
        f'secret=«"{value}"»; x',
    ]
    assert sorted(mask(map(logged, forms)).values()) == sorted(map(masked, forms))


def test_the_captured_logs_lose_nothing(mask):
    require_shared("captured", "It holds real event logs.")
    events = [event for log in captured_logs().values() for event in log]
    errors = [cause["message"] for event in events for cause in (event.get("error") or {}).get("exceptions", [])]
    texts = {event["message"] for event in events} | set(errors)
    assert errors
    assert mask(texts) == {text: text for text in texts}
