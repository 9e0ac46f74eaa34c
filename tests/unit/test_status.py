import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from gridwire_core.status import parse_status
from gridwire_schemas.games import Status


@pytest.mark.parametrize(
    ("token", "status"),
    [
        ("FINAL_OVERTIME", "final"),
        (" status_final_overtime\n", "final"),
        ("FINAL OVERTIME", "unknown"),
        ("FINAL-OVERTIME", "unknown"),
        ("STATUS_FINAL", "final"),
        ("FINAL_PEN", "unknown"),
        ("f\N{LATIN SMALL LETTER DOTLESS I}nal", "unknown"),
        ("in progress", "in_progress"),
        ("STATUS_END-PERIOD", "in_progress"),
        ("STATUS_SUSPENDED", "unknown"),
        ("CANCELLED", "canceled"),
        ("", "unknown"),
        (None, "unknown"),
        (3, "unknown"),
    ],
)
def test_tokens(token, status):
    assert parse_status(token) == status


@pytest.mark.parametrize("completed", [False, "true", 1])
def test_a_final_that_does_not_say_it_is_completed_is_unknown(completed):
    assert parse_status("STATUS_FINAL", completed) is Status.UNKNOWN


@given(
    st.lists(st.sampled_from(["STATUS_", "FINAL", "final", "OVERTIME", "_", " ", "-", "/OT"]), max_size=4).map("".join)
)
def test_only_two_spellings_end_a_game(token):
    exact = re.fullmatch(r" *(STATUS_)?FINAL(_OVERTIME)? *", token.upper())

    assert (parse_status(token, True) is Status.FINAL) == bool(exact)
