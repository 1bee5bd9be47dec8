import csv
import io

import pytest
from django.db import connection

from annotator.campaigns.models import Campaign
from core.charts import bar_chart
from core.downloads import csv_download
from tests.campaigns import ApiClient


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        ('{"kit_minutes": 0}', "kit_minutes: Input should be greater than or equal to 1"),
        ('{"colour": "red"}', "colour: Extra inputs are not permitted"),
        ('{"kit_minutes": ', "not JSON"),
        ("[" * 5000, "not JSON"),
        ('{"kit_minutes": "\\ud800"}', "not JSON"),
        ('{"kit_minutes": "\\u0000"}', "NUL"),
        ('{"a": "' + "x" * 3_000_000 + '"}', "limit of 2 MB"),
    ],
    ids=lambda value: value[:20],
)
def test_a_bad_body_is_refused_with_its_cause(coordinator, body, cause):
    answer = ApiClient(coordinator).send("PATCH", "", body)
    assert answer.status_code == 400
    assert cause in answer.json()["detail"]
    assert Campaign.objects.get().kit_seconds == 7200


@pytest.mark.parametrize(("path", "length"), [("corpus/", 5 << 30), ("/sign-in/", 2 << 20)])
def test_a_body_past_the_limit_is_refused_unread(coordinator, path, length):
    answer = ApiClient(coordinator).post(path, CONTENT_LENGTH=str(length))
    assert answer.status_code == 413


def test_a_full_disk_is_named_and_changes_nothing(coordinator):
    def full(execute, sql, *rest):
        if sql.startswith('INSERT INTO "core_event"'):
            raise OSError(28, "No space left on device")
        return execute(sql, *rest)

    with connection.execute_wrapper(full):
        answer = ApiClient(coordinator).send("PATCH", "", {"kit_minutes": 5})
    assert answer.status_code == 503
    assert "disk is full" in answer.json()["detail"]
    assert Campaign.objects.get().kit_seconds == 7200


def test_a_spreadsheet_takes_text_as_text_and_numbers_as_numbers():
    table = csv_download("t.csv", ["a"], [["=1+1", "\t@x", "-2", -2, None, "Zoë"]]).content
    assert list(csv.reader(io.StringIO(table))) == [
        ["\ufeffa"],
        ["'=1+1", "'\t@x", "'-2", "-2", "", "Zoë"],
    ]


def test_a_charts_labels_stay_text():
    svg = bar_chart("<i>", ["<b>x"], {"<u>": [1], "<s>": [None]})
    assert "&lt;b&gt;x" in svg
    assert not any(tag in svg for tag in ("<i>", "<b>", "<u>", "<s>", "style"))


@pytest.mark.parametrize("wanted", ["text/csv", "text/tab-separated-values", "application/json"])
def test_a_download_is_served_whatever_the_client_accepts(coordinator, wanted):
    assert ApiClient(coordinator).get("key/", HTTP_ACCEPT=wanted).status_code == 200
