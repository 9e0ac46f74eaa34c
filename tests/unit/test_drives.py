"""Drives, as their plays give them."""

from tests.support.assembly import sender


def parts_of(sent):
    """Without `pbp`, which has upstream's own numbers."""
    return {name: vars(unit) | {"pbp": None} for name, unit in sent.units.items()}


def test_a_drive_ends_where_its_last_play_left_the_ball(tables, league, tmp_path):
    sent = sender(tables, tmp_path)()

    for match in league.week(1):
        last_snaps = {snap.before.drive: snap for snap in match.snaps}
        ends = {n: s.before.yardline_100 - (0 if s.kind == "punt" else s.yards) for n, s in last_snaps.items()}
        drives = sent.units[match.game_id].drives
        assert {drive.drive: drive.end_yardline_100 for drive in drives} == ends
        assert all(drive.start_yardline_100 - drive.yards == drive.end_yardline_100 for drive in drives)


def test_two_possessions_that_upstream_joins_are_parted(tables, league, tmp_path):
    send, plays = sender(tables, tmp_path), tables.of("plays", league.week(1)[0].game_id)
    clean, results = send(), {play["fixed_drive"]: play["fixed_drive_result"] for play in plays[:-1]}
    first = next(number for number, result in results.items() if result == "Punt")
    for play in plays:
        play["drive"] = play["fixed_drive"]
        if play["drive"] == first:
            play.update(drive_end_transition="PUNT", fixed_drive_result=results[first + 1])
        play["fixed_drive"] -= play["drive"] > first

    assert parts_of(send()) == parts_of(clean)


def test_a_step_in_the_leagues_numbers_alone_parts_nothing(tables, tmp_path):
    send = sender(tables, tmp_path)
    clean = send()
    for number, play in enumerate(tables.rows["plays"]):
        play["drive"] = number

    assert parts_of(send()) == parts_of(clean)
