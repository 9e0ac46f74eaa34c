"""nflverse's mistakes."""

from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from gridwire_local.simulator.feeds import Reply
from tests.simulation.faults.shot import Misfire, fault
from tests.simulation.truth import SPARE_WEEK, ground_of
from tests.simulation.upstream import Lie
from tests.support import lies

_PARTS = ("player_stats", "team_stats", "plays")
_TAGS = ("schedules", "stats_player", "stats_team", "pbp", "injuries")
_COLUMNS = {
    "schedule": ("spread_line", "gametime", "home_score", "overtime", "espn"),
    "player_stats": ("rushing_yards", "def_tackles_solo", "pt_yards", "targets"),
    "team_stats": ("passing_yards", "def_tackles_solo"),
    "plays": ("desc", "down", "home_wp", "yardline_100"),
    "injuries": ("report_status", "practice_status"),
}


def _about_uploads(world, shot, tell):
    shot.while_it_lasts(world.upstream.in_uploads, Lie(tell, shot.matters))


def _about_a_game(world, shot, tell, played=True):
    """`tell(tables, game_id)` changes the tables, or returns others. Lies add up, so the game may have another id."""
    match = shot.pick(world.truth.official[-3:] if played else world.truth.matches)
    shot.detail = f"{match.game_id} {shot.detail}"

    def tell_if_listed(tables):
        row = next((row for row in tables.rows["schedule"] if row["stadium"] == ground_of(match)), None)
        # An earlier lie may have taken away what this one would change.
        with suppress(KeyError, TypeError, ValueError, IndexError):
            return (row and tell(tables, row["game_id"])) or tables
        return tables

    shot.while_it_lasts(world.upstream.in_rows, Lie(tell_if_listed, shot.matters))
    return match


def _about_a_file(world, shot, tell):
    dataset = shot.pick(_COLUMNS)
    column = shot.pick(_COLUMNS[dataset])
    shot.detail = f"{dataset}.{column}"

    def tell_each_row(tables):
        for row in tables.rows[dataset]:
            if column in row:
                tell(row, column)
        return tables

    shot.while_it_lasts(world.upstream.in_rows, Lie(tell_each_row, shot.matters))


@fault(3)
def late_release(world, shot):
    _about_uploads(world, shot, lambda due, served: dict(served))


@fault(3)
def partial_release(world, shot):
    behind = shot.chance.sample(_TAGS, shot.chance.randint(1, 3))
    shot.detail = " ".join(behind)
    _about_uploads(
        world,
        shot,
        lambda due, served: (
            {k: v for k, v in due.items() if k[0] not in behind} | {k: v for k, v in served.items() if k[0] in behind}
        ),
    )


@fault(4)
def stale_release(world, shot):
    """Old files under their old dates, as from a mirror."""
    old = shot.pick(world.upstream.releases[-8:-1])
    _about_uploads(world, shot, lambda due, served: due | old)


@fault(3)
def reverted_release(world, shot):
    """Old files, uploaded again."""
    at = world.loop.true_time().replace(microsecond=0) + timedelta(seconds=1)
    old = {key: replace(file, updated_at=at) for key, file in shot.pick(world.upstream.releases[-8:-1]).items()}
    _about_uploads(world, shot, lambda due, served: due | old)
    shot.undoing.append(world.upstream.redate)


@fault(1)
def release_from_the_future(world, shot):
    tag, at = shot.pick(_TAGS), world.loop.true_time() + timedelta(hours=shot.pick((1, 20)))
    shot.detail = tag
    _about_uploads(
        world, shot, lambda due, served: {k: replace(f, updated_at=at) if k[0] == tag else f for k, f in due.items()}
    )


@fault(2)
def nflverse_fails(world, shot):
    place, reply = shot.pick((("/github", Reply(503)), ("/stored", Reply(404)), ("/stored", Reply(200, b"cut sh"))))
    shot.detail = f"{place} {reply.status}"
    shot.while_it_lasts(world.upstream.in_replies, Lie(lambda target: target.startswith(place) and reply, shot.matters))


@fault(3)
def game_left_out(world, shot):
    datasets = shot.chance.sample(("schedule", *_PARTS), shot.chance.randint(1, 3))
    shot.detail = f"of {' '.join(datasets)}"
    _about_a_game(world, shot, lambda tables, game_id: tables.drop(game_id, *datasets))


@fault(3)
def rows_left_out(world, shot):
    dataset, count, start = shot.pick(_PARTS), shot.pick((1, 2, 5, 12)), shot.chance.random()
    shot.detail = f"{count} of {dataset}"

    def tell(tables, game_id):
        rows = tables.of(dataset, game_id)
        gone = {id(row) for row in rows[int(start * len(rows)) :][:count]}
        tables.rows[dataset] = [row for row in tables.rows[dataset] if id(row) not in gone]

    _about_a_game(world, shot, tell)


@fault(3)
def wrong_score(world, shot):
    """In the schedule alone."""
    points = shot.pick((2, 7, None))
    shot.detail = f"{points}"

    def tell(tables, game_id):
        row = tables.of("schedule", game_id)[0]
        row["home_score"] = points and row["home_score"] + points

    _about_a_game(world, shot, tell)


@fault(4)
def wrong_score_in_every_file(world, shot):
    """Only ESPN can show it."""

    def tell(tables, game_id):
        tables.of("schedule", game_id)[0]["home_score"] += 3
        lies.add_a_field_goal(tables, game_id)

    _about_a_game(world, shot, tell)


@fault(2)
def wrong_line(world, shot):
    def tell(tables, game_id):
        max(tables.of("player_stats", game_id), key=lambda row: row["passing_yards"])["passing_yards"] += 40

    _about_a_game(world, shot, tell)


@fault(3)
def bad_row(world, shot):
    dataset, column = shot.pick(
        (("player_stats", "carries"), ("team_stats", "attempts"), ("plays", "qtr"), ("schedule", "gameday"))
    )
    value, at = shot.pick(("n/a?", -999, 10**12)), shot.chance.random()
    shot.detail = f"{dataset}.{column}={value}"

    def tell(tables, game_id):
        rows = tables.of(dataset, game_id)
        rows[int(at * len(rows))][column] = value

    _about_a_game(world, shot, tell)


@fault(3)
def renamed_column(world, shot):
    _about_a_file(world, shot, lambda row, column: row.update({f"{column}_v2": row.pop(column)}))


@fault(2)
def blank_column(world, shot):
    _about_a_file(world, shot, lambda row, column: row.update({column: None}))


def _under_another_id(world, shot, rename):
    """In place of the game, or beside it."""
    beside = shot.chance.random() < 0.3
    shot.detail += " beside the real one" * beside

    def tell(tables, game_id):
        other, new_id = rename(tables, game_id)
        if tables.of("schedule", new_id):
            return tables
        return lies.with_both(tables, other, new_id) if beside else other

    match = _about_a_game(world, shot, tell, played=shot.chance.random() < 0.7)
    world.misnamed.add(match)


@fault(2)
def swapped_sides(world, shot):
    _under_another_id(world, shot, lies.swapped)


@fault(2)
def changed_code(world, shot):
    spellings = {"GB": "GNB", "KC": "KAN"} if shot.chance.random() < 0.5 else {}
    shot.detail = "to another spelling" if spellings else "to an unknown one"

    def recode(tables, game_id):
        away = game_id.split("_")[2]
        return lies.recoded(tables, game_id, spellings.get(away, f"X{away[:2]}"))

    _under_another_id(world, shot, recode)


@fault(1)
def wrong_week(world, shot):
    week = shot.chance.randint(1, SPARE_WEEK)
    shot.detail = f"to {week}"
    _under_another_id(world, shot, lambda tables, game_id: lies.moved(tables, game_id, week))


@fault(2)
def moved_game(world, shot):
    """It really is played in another week."""
    league = world.truth.leagues[0]
    busy = {club for match in league.week(SPARE_WEEK) for club in (match.away, match.home)}
    soon = world.loop.true_time() + timedelta(minutes=1)
    match = shot.pick(one for one in league.matches if one.kickoff > soon and not busy & {one.away, one.home})
    if any(one in world.misnamed for one in league.matches):
        raise Misfire
    shot.detail = match.game_id
    match.kickoff, match.week = match.kickoff + timedelta(weeks=SPARE_WEEK - match.week), SPARE_WEEK
    world.upstream.when_the_new_schedule_is_fetched(shot.matters)
