"""The league's injuries, as each team's list of facts. The notes are RotoWire's prose, and are never read."""

import hashlib
import re
from collections import Counter
from collections.abc import Collection
from datetime import UTC, date, datetime

from gridwire_core.feeds.failures import ChangedLayout
from gridwire_core.feeds.values import Json, at_most, decoding, dig, identifier, objects, text
from gridwire_nba.teams import CODE_OF_ID, TEAMS
from gridwire_schemas.base import Model
from gridwire_schemas.releases import Held
from gridwire_schemas.team_injuries import Ailment, TeamInjuriesUnit
from gridwire_schemas.units import LeftOut

_MOST_TEAMS, _MOST_ENTRIES = 100, 60
# Longer than any term, and too short for a note.
_LONGEST_FACT = 60
_ID_IN_LINK = re.compile(r"/(?:_/id|players/full)/([0-9]{1,15})\b")
# ESPN leaves out a team with nobody hurt, and lists the others by name. A real answer had 26.
_LEAST_TEAMS, _MOST_ABSENT_AT_THE_END = 15, 2
# With fewer entries, a field that none has may only be one that none needs.
_ENOUGH_TO_TELL = 20


class Lists(Model):
    """What is kept of one answer."""

    units: list[TeamInjuriesUnit]
    unreadable: list[Held]

    @property
    def fingerprint(self) -> str:
        """It changes with the facts alone. An entry's time changes with each new note."""
        times = {"units": {"__all__": {"players": {"__all__": {"date_modified"}}}}}
        return hashlib.sha256(self.model_dump_json(exclude=times).encode()).hexdigest()


def decode_injuries(answer: Json) -> Lists:
    if answer.get("status", "success") != "success" or not isinstance(answer.get("injuries"), list):
        raise ChangedLayout("ESPN's injuries have no list of teams, or do not say that they succeeded")
    with decoding("ESPN's injuries"):
        groups = at_most(_MOST_TEAMS, answer["injuries"], "teams")
    codes = [CODE_OF_ID.get(identifier(dig(group, "id")) or "") for group in groups]
    times_listed = Counter(codes)
    units, problems = {}, {}
    for team, group in zip(codes, groups, strict=True):
        entries = dig(group, "injuries")
        if team is None:
            problems["injuries/no team"] = "a list belongs to none of the league's teams"
        elif times_listed[team] > 1:
            problems[team] = "the team has two lists"
        elif not isinstance(entries, list) or len(entries) > _MOST_ENTRIES:
            problems[team] = f"the team has no list of up to {_MOST_ENTRIES} entries"
        else:
            units[team] = _unit(team, entries)
    ailments = [ailment for unit in units.values() for ailment in unit.players]
    if not ailments and (problems or any(unit.left_out for unit in units.values())):
        raise ChangedLayout("none of the entries in ESPN's injuries can be read")
    if absent := TEAMS.keys() - times_listed.keys():
        if None not in times_listed and _looks_whole(TEAMS.keys() - absent):
            units |= {team: TeamInjuriesUnit(team=team, players=[]) for team in absent}
        else:
            problems["injuries/absent teams"] = f"it may be cut short, so {len(absent)} absent team(s) keep their lists"
    unknown = _never_given(ailments)
    return Lists(
        units=[units[team].model_copy(update={"unknown": unknown}) for team in sorted(units)],
        unreadable=[Held(unit=unit, reason=f"malformed: injuries: {why}") for unit, why in sorted(problems.items())],
    )


def instant(value: object) -> datetime | None:
    try:
        moment = datetime.fromisoformat(str(value))
    except ValueError:
        return None
    return moment.astimezone(UTC) if moment.tzinfo and 2000 <= moment.year <= 2200 else None


def _looks_whole(listed: Collection[str]) -> bool:
    """Whether a team's absence can be taken to mean that it has nobody listed."""
    if len(listed) < _LEAST_TEAMS:
        return False
    last = max(TEAMS[team].name for team in listed)
    return sum(team.name > last for team in TEAMS.values()) <= _MOST_ABSENT_AT_THE_END


def _never_given(ailments: list[Ailment]) -> list[str]:
    if len(ailments) < _ENOUGH_TO_TELL:
        return []
    facts = [field for field in Ailment.model_fields if field != "date_modified"]
    return [field for field in facts if all(getattr(one, field) is None for one in ailments)]


def _unit(team: str, entries: list[object]) -> TeamInjuriesUnit:
    ailments, left_out = [], []
    for entry in entries:
        if isinstance(entry, dict) and (player_id := _player_id(entry.get("athlete"))):
            ailments.append(_ailment(player_id, entry))
        else:
            name = _fact(dig(entry, "athlete", "displayName")) or "an entry"
            left_out.append(LeftOut(part="players", detail=f"injuries: {name} has no one id"))
    # Of a player's two entries, the newer stands.
    ailments.sort(key=lambda one: (one.player_id, one.date_modified.timestamp() if one.date_modified else 0))
    newest = {ailment.player_id: ailment for ailment in ailments}
    return TeamInjuriesUnit(team=team, players=list(newest.values()), left_out=left_out)


def _player_id(athlete: object) -> str | None:
    """It is only within links, which must then agree. An entry's own id is that of its note."""
    if given := identifier(dig(athlete, "id")):
        return given
    links = [*objects(dig(athlete, "links")), dig(athlete, "headshot")]
    found = {identifier(digits) for link in links for digits in _ID_IN_LINK.findall(str(dig(link, "href")))}
    return found.pop() if len(found) == 1 else None


def _ailment(player_id: str, entry: Json) -> Ailment:
    return Ailment(
        player_id=player_id,
        name=_fact(dig(entry, "athlete", "displayName")),
        position=_fact(dig(entry, "athlete", "position", "abbreviation")),
        status=_fact(entry.get("status")),
        body_part=_fact(dig(entry, "details", "type")),
        detail=_fact(dig(entry, "details", "detail")),
        side=_fact(dig(entry, "details", "side")),
        expected_return=_day(dig(entry, "details", "returnDate")),
        date_modified=instant(entry.get("date")),
    )


def _fact(value: object) -> str | None:
    """`Not Specified` is kept, since it takes back an earlier value where a blank might only have lost it."""
    fact = text(value)
    return fact if fact and len(fact) <= _LONGEST_FACT else None


def _day(value: object) -> date | None:
    try:
        return date.fromisoformat(str(value)[:10])
    except ValueError:
        return None
