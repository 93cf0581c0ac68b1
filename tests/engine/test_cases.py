"""Worked matches, each with what a replay must give."""

import pytest

from bot.engine import record
from tests.games import CASES


def in_order(summary):
    return summary | {
        "next": summary["next"] and summary["next"] | {"legal": sorted(summary["next"]["legal"])}
    }


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_a_worked_match_gives_what_is_expected(case):
    if case["expect"].get("error"):
        with pytest.raises(record.BadRecord):
            record.replay(case)
    else:
        assert in_order(record.summary(record.replay(case))) == in_order(case["expect"])
