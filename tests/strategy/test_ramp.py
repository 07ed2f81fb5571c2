import pytest

from cutcard import CutcardError
from cutcard.strategy.ramp import parse_ramp


@pytest.mark.parametrize(
    "typed",
    [
        "≤0:1, 1:2, 3+:8",
        "<1:1 1:2 ≥3:8",
        "<= 0 : 1; +1: 2; >2: 8",
        "0=1,1=2,3=8",
        "0:1u,1-2:2u,3+:8u",
    ],
)
def test_steps_as_counters_write_them(typed):
    assert str(parse_ramp(typed)) == "0:1,1:2,3:8"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("0:1,≤2:4", "lowest step"),
        ("1-:1,2:4", "could be -1 or ≤1"),
        ("0:€10,1:2", "all in units"),
        ("0:4x2", "hands must be"),
    ],
)
def test_steps_that_could_mean_two_things(typed, cause):
    with pytest.raises(CutcardError, match=cause):
        parse_ramp(typed)
