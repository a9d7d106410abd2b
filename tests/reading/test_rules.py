"""Runs the tables in rules/."""

import pytest

from tests.reading.tables import TABLES, outcomes


@pytest.mark.parametrize("table", TABLES, ids=lambda table: f"{table.topic}: {table.rule}")
def test_rule(table):
    assert table.outcomes
    for policy in table.policies:
        assert outcomes(table.reader(policy), table.outcomes) == table.outcomes, policy
