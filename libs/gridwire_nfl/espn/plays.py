"""ESPN's drives and plays, in nflverse's terms."""

from gridwire_core.feeds.values import Json, at_most, dig, objects, text, whole, within
from gridwire_nfl.espn import narrative
from gridwire_nfl.espn.values import game_clock, yards_to_go
from gridwire_schemas.games import Drive, Play

_KINDS = {
    "pass": (3, 7, 24, 26, 36, 67, 80),
    "run": (5, 68),
    "punt": (17, 30, 34, 37, 52),
    "field_goal": (18, 59, 60),
    "kickoff": (32, 53),
    "no_play": (8, 21, 74, 75),
}
_PLAY_TYPES = {str(number): kind for kind, numbers in _KINDS.items() for number in numbers}
_TIMEOUTS = frozenset({"21", "74", "75"})
_INTERCEPTIONS = frozenset({"26", "36"})
_LOST_FUMBLES = frozenset({"29", "30", "39", "80"})
_TOUCHDOWNS = frozenset({"32", "34", "36", "37", "38", "39", "67", "68"})
MOST_DRIVES, MOST_PLAYS = 100, 500
# Those of sixteen games, with room for the ones that change.
DRIVES_REMEMBERED = 640
# Where a drive that has been polled has its own text.
WRITTEN = "_written"
_RESULTS = {
    "TD": "Touchdown",
    "FG": "Field goal",
    "PUNT": "Punt",
    "BLOCKED PUNT": "Punt",
    "INT": "Turnover",
    "FUMBLE": "Turnover",
    "DOWNS": "Turnover on downs",
    "MISSED FG": "Missed field goal",
    "BLOCKED FG": "Missed field goal",
    "END OF HALF": "End of half",
    "END OF GAME": "End of half",
    "SF": "Safety",
}

_Decoded = tuple[Drive, list[Play]]
_remembered: dict[tuple[str, int], tuple[object, _Decoded]] = {}


def listed_drives(body: Json) -> list[Json]:
    """Each with the plays that have an id, and no play twice."""
    drives = at_most(MOST_DRIVES, objects(dig(body, "drives", "previous")), "drives")
    # `current` usually repeats the last of `previous`, and is the fresher copy.
    if (current := dig(body, "drives", "current")) and isinstance(current, dict):
        at = next((at for at, drive in enumerate(drives) if drive.get("id") == current.get("id")), len(drives))
        drives[at : at + 1] = [current]
    listed, seen = [], set()
    for drive in drives:
        plays = []
        for play in objects(drive.get("plays")):
            if isinstance(play.get("id"), str | int) and str(play["id"]) not in seen:
                seen.add(str(play["id"]))
                plays.append(play)
        listed.append(drive | {"plays": plays})
    at_most(MOST_PLAYS, list(seen), "plays")
    return listed


def is_touchdown(play: Json) -> bool:
    """An unusual score may have no scoring type, and then its play type, its try or its text tells."""
    if named := dig(play, "scoringType", "name"):
        return bool(named == "touchdown")
    return play.get("scoringPlay") is True and (
        str(dig(play, "type", "id")) in _TOUCHDOWNS
        or "pointAfterAttempt" in play
        or "touchdown" in narrative.what_stood(play.get("text")).lower()
    )


def is_kick(play: Json) -> bool:
    """A kick that is fumbled may be typed as a fumble."""
    kind = _PLAY_TYPES.get(str(dig(play, "type", "id")))
    if kind is None:
        return narrative.is_kick(narrative.what_stood(play.get("text")))
    return kind in ("punt", "field_goal", "kickoff")


def _is_intercepted(type_id: str, words: str) -> bool:
    """An interception that is then fumbled is typed as a fumble."""
    said = type_id in _INTERCEPTIONS or "INTERCEPTED" in words.partition("TOUCHDOWN")[0]
    return said and not narrative.is_wiped_out(words)


def _loses_fumble(type_id: str, words: str) -> bool:
    if "FUMBLES" in words or "MUFFS" in words:
        return bool(narrative.lost_fumbles(words))
    return type_id in _LOST_FUMBLES and "Recovered Kickoff" not in words


def decode_drives(listed: list[Json], espn_id: str, codes: dict[str, str], home: str) -> tuple[list[Drive], list[Play]]:
    """In array order, since ids, sequence numbers and wall clocks all step backwards."""
    drives: list[Drive] = []
    plays: list[Play] = []
    for number, told in enumerate(listed, start=1):
        drive, its_plays = _drive_with_plays(told, number, len(plays) + 1, espn_id, codes, home)
        drives.append(drive)
        plays += its_plays
    return drives, plays


def _drive_with_plays(told: Json, number: int, first: int, espn_id: str, codes: dict[str, str], home: str) -> _Decoded:
    """Remembered by its whole text, since each poll repeats every drive, and ESPN may edit any of them."""
    written = told.get(WRITTEN)
    source = (written, [play["id"] for play in told["plays"]], first, codes, home)
    earlier, decoded = _remembered.pop((espn_id, number), (None, None))
    if decoded is None or earlier != source or not isinstance(written, bytes):
        drive = _drive(told, number, codes, home)
        decoded = drive, [_play(play, at, drive, espn_id, codes, home) for at, play in enumerate(told["plays"], first)]
    _remembered[espn_id, number] = source, decoded
    if len(_remembered) > DRIVES_REMEMBERED:
        del _remembered[next(iter(_remembered))]
    return decoded


def _drive(drive: Json, number: int, codes: dict[str, str], home: str) -> Drive:
    team = codes.get(str(dig(drive, "team", "id")))
    start, end = (yards_to_go(dig(drive, edge, "yardLine"), team == home) for edge in ("start", "end"))
    yards = within(drive.get("yards"), -199, 199)
    # ESPN's own end is often where the last play began. While a drive goes on it has none.
    if start is not None and end is not None and yards is not None:
        end = within(start - yards, 0, 100)
    elapsed = game_clock(dig(drive, "timeElapsed", "displayValue"))
    result = text(drive.get("result"), 60)
    return Drive(
        drive=number,
        team=team,
        result=result
        and ("Opp touchdown" if result.endswith(" TD") else _RESULTS.get(result.partition(",")[0], result)),
        qtr=within(dig(drive, "start", "period", "number"), 1, 20),
        clock=game_clock(dig(drive, "start", "clock", "displayValue")),
        start_yardline_100=start if team else None,
        end_yardline_100=end if team else None,
        play_count=within(drive.get("offensivePlays"), 0, 99),
        yards=yards,
        seconds=int(elapsed[:2]) * 60 + int(elapsed[3:]) if elapsed else None,
    )


def _play(play: Json, sequence: int, drive: Drive, espn_id: str, codes: dict[str, str], home: str) -> Play:
    type_id, start = str(dig(play, "type", "id")), play.get("start")
    kind, words = _PLAY_TYPES.get(type_id), narrative.what_stood(play.get("text"))
    # On a kickoff ESPN's team is the kickers, and nflverse's the receivers.
    team = (
        drive.team if kind == "kickoff" else None if type_id in _TIMEOUTS else codes.get(str(dig(start, "team", "id")))
    )
    down = within(dig(start, "down"), 1, 4) if team else None
    return Play(
        sequence=sequence,
        # The event's id followed by nflverse's play id, except on timeouts.
        play_id=None if type_id in _TIMEOUTS else whole(str(play["id"]).removeprefix(espn_id)),
        drive=drive.drive,
        qtr=within(dig(play, "period", "number"), 1, 20),
        clock=game_clock(dig(play, "clock", "displayValue")),
        posteam=team,
        down=down,
        ydstogo=within(dig(start, "distance"), 0, 99) if down else None,
        yardline_100=yards_to_go(dig(start, "yardLine"), team == home) if team else None,
        play_type=kind,
        description=text(play.get("text")),
        yards_gained=within(play.get("statYardage"), -199, 199) if kind in ("run", "pass") else None,
        scoring=play.get("scoringPlay") is True,
        touchdown=is_touchdown(play),
        interception=_is_intercepted(type_id, words),
        fumble_lost=_loses_fumble(type_id, words),
        total_home_score=within(play.get("homeScore"), 0, 200),
        total_away_score=within(play.get("awayScore"), 0, 200),
    )
