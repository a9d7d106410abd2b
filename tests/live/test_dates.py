import pytest

from onefact.model import Time
from onefact.sources.live.dates import stated_time


@pytest.mark.parametrize(
    ("written", "stated"),
    [
        ("1582-10-14T00:00:00Z", Time(1582, 10, 4, 11, julian=True)),
        ("1643-01-04T00:00:00Z", Time(1642, 12, 25, 11, julian=True)),
        ("1917-11-07T00:00:00Z", Time(1917, 10, 25, 11, julian=True)),
        ("1900-03-13T00:00:00Z", Time(1900, 2, 29, 11, julian=True)),
        ("-0043-03-13T00:00:00Z", Time(-44, 3, 15, 11, julian=True)),
        ("0000-12-30T00:00:00Z", Time(1, 1, 1, 11, julian=True)),
        ("1066-10-01T00:00:00Z", Time(1066, 10, 0, 10, julian=True)),
        ("0000-01-01T00:00:00Z", Time(-1)),
        ("-0752-01-01T00:00:00Z", Time(-753)),
        ("-0500-01-01T00:00:00Z", Time(-500, precision=7)),
        ("-13798000000", Time(-13798000000, precision=3)),
        ("2001-05-11", Time(2001, 5, 11, 11)),
    ],
)
def test_a_date_comes_back_as_it_was_stated(written, stated):
    assert stated_time(written, stated.precision, stated.julian) == stated
