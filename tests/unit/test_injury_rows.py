"""A bad row of the injuries is named by every report that may lack it."""

import pytest

from tests.support.assembly import sender


@pytest.fixture
def send(tables, tmp_path):
    return sender(tables, tmp_path, "injuries")


@pytest.mark.parametrize(
    ("change", "suspects"),
    [
        ({"gsis_id": None}, "2025_01_{team}"),
        ({"report_status": "\0"}, "2025_01_{team}"),
        ({"season": 2024}, "2025_01_{team}"),
        ({"team": None}, "2025_01_"),
        ({"team": "Packers"}, "2025_01_"),
        ({"team": "XYZ"}, "2025_01_"),
        ({"week": None}, "_{team}"),
        ({"week": 99}, "_{team}"),
        ({"week": "?", "team": None}, "2025_"),
    ],
    ids=ascii,
)
def test_a_bad_row_is_named_by_the_reports_that_it_could_belong_to(tables, send, change, suspects):
    clean, row = send(), tables.rows["injuries"][0]
    suspects = suspects.format(team=row["team"])
    row.update(change)

    sent = send()

    assert set(sent.left_out) == {name for name in clean.units if suspects in name}
    assert (set(sent.units), sent.unreadable) == (set(clean.units), {})
    assert sum(len(unit.players) for unit in sent.units.values()) == len(tables.rows["injuries"]) - 1


def test_a_row_that_could_belong_to_no_report_is_named_by_the_run(tables, send):
    clean = send()
    tables.rows["injuries"].append(tables.rows["injuries"][0] | {"week": 9, "team": None})

    sent = send()

    assert (sent.units, list(sent.unreadable)) == (clean.units, ["injuries_2025.csv/week 9, ?"])


@pytest.mark.parametrize(
    ("times", "kept"),
    [
        (("2025-09-06T10:00:00Z", "2025-09-05T10:00:00Z"), ["Out"]),
        (("2025-09-05T10:00:00Z", "2025-09-05T10:00:00Z"), []),
        (("9/10/2025", "9/5/2025"), []),
        ((None, None), []),
    ],
)
def test_of_two_entries_for_a_player_the_later_is_kept_or_neither(tables, send, times, kept):
    row = tables.rows["injuries"][0]
    row.update(report_status="Out", date_modified=times[0])
    tables.rows["injuries"].append(row | {"report_status": "Doubtful", "date_modified": times[1]})

    report = send().units[f"2025_01_{row['team']}"]

    assert [entry.report_status for entry in report.players if entry.player_id == row["gsis_id"]] == kept
    assert len(report.left_out) == (0 if kept else 2)


def test_a_column_that_is_absent_or_blank_throughout_is_unknown(tables, send):
    before = set(send().units["2025_01_GB"].unknown)
    for row in tables.rows["injuries"]:
        row["renamed"], row["report_status"] = row.pop("full_name"), None

    assert {frozenset(unit.unknown) - before for unit in send().units.values()} == {
        frozenset({"name", "report_status"})
    }
    assert not before & {"player_id", "position", "practice_status"}


def test_another_spelling_of_a_team_gives_the_same_reports(tables, send):
    clean = send()
    next(row for row in tables.rows["injuries"] if row["team"] == "GB")["team"] = "gnb"

    assert send() == clean
