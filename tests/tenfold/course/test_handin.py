from datetime import UTC, datetime

import pytest

from tenfold.course.handin import read_timestamp


@pytest.mark.parametrize(
    "text",
    [
        "2027-01-31 14:00:00",
        "2027-01-31 15:00:00 Europe/Berlin\r\n",
        "2027-01-31 15:00:00 +0100",
        "\ufeff2027-01-31T09:00:00-05:00",
    ],
)
def test_a_timestamp_is_stored_in_utc(text):
    assert read_timestamp(text.encode(), UTC) == datetime(2027, 1, 31, 14)
