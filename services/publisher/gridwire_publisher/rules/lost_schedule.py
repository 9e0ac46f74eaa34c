"""What a release's schedule no longer says of a game is kept from the stored one."""

from collections.abc import Mapping, Sequence
from typing import Any

from gridwire_core.parts import Bounds
from gridwire_publisher.rules.screen import out_of_bounds
from gridwire_schemas.any_league import AnyGame, AnyRow
from gridwire_schemas.games import Details
from gridwire_schemas.leagues import LeagueRow
from gridwire_schemas.units import ScheduleRow

# A game that turns out to have been indoors loses its temperature and its wind, and perhaps its surface.
_MAY_BLANK_DETAILS = 3
_NEVER_KEPT = {"status", "away_team", "home_team", "away_score", "home_score"}
_UNCHECKED = ("espn_id", "stadium", "spread_line", "total_line", "home_moneyline", "away_moneyline")


def keep_schedule(row: AnyRow, stored: AnyGame | None, bounds: Bounds) -> tuple[AnyRow, set[str]]:
    """The row, with the stored value of each field that it does not give, and the names of those."""
    impossible = out_of_bounds(row, bounds)
    row = row.model_copy(update=dict.fromkeys(impossible))
    if stored is None or stored.basis == "live":
        return row, set()
    sides = {"home": stored.home, "away": stored.away}
    known = vars(stored) | {f"{at}_{name}": value for at, side in sides.items() for name, value in vars(side).items()}
    # A game that is put off has no time yet. A result's kickoff stays, and so must its day.
    if stored.gameday != row.gameday and stored.basis != "official":
        known["kickoff"] = None
    its_day = ["gameday"] if "kickoff" in row.unknown and known["kickoff"] else []
    blanked = [name for name in Details.model_fields if known.get(name) is not None and getattr(row, name) is None]
    too_many = blanked if stored.basis == "official" and len(blanked) > _MAY_BLANK_DETAILS else []
    left_over = row.left_over_stadium if isinstance(row, ScheduleRow) else None
    abroad = ["stadium"] if left_over and stored.neutral_site and stored.stadium != left_over else []
    unknown = {*row.unknown, *impossible, *too_many, *its_day, *abroad, *_blanked_periods(row, stored)}
    unknown = unknown & vars(row).keys() - _NEVER_KEPT
    lost = {name: known[name] for name in unknown if known.get(name) not in (None, [], getattr(row, name))}
    if lost and isinstance(row, ScheduleRow) and stored.basis == "official":
        lost |= _changed_details(row, known)
    moved = [value for value in lost.values() if isinstance(value, float | str)]
    lost |= {
        name: known[name] for name in known.keys() & vars(row).keys() - _NEVER_KEPT if _took(row, name, known, moved)
    }
    # Only a row that says the site is neutral can be seen to name the wrong stadium for it.
    site = {"stadium": stored.stadium} if lost.get("neutral_site") else {}
    return row.model_copy(update=lost | site), set(lost)


def _changed_details(row: ScheduleRow, known: Mapping[str, Any]) -> dict[str, Any]:
    """No check reads them, so beside a loss nothing tells a changed one from a garbled one."""
    # An older mapping read none of them.
    details = Details.model_fields if any(known[name] is not None for name in Details.model_fields) else ()
    return {name: known[name] for name in (*details, *_UNCHECKED) if getattr(row, name) != known[name]}


def _took(row: AnyRow, name: str, known: Mapping[str, Any], lost_values: Sequence[object]) -> bool:
    """Whether this field has changed to what another has lost."""
    return bool(getattr(row, name) != known[name] and getattr(row, name) in lost_values)


def _blanked_periods(row: AnyRow, stored: AnyGame) -> list[str]:
    """Where the schedule gives them, and they still make its score."""
    if not isinstance(row, LeagueRow) or (row.away_score, row.home_score) != (stored.away.score, stored.home.score):
        return []
    return [name for name in ("away_periods", "home_periods") if not getattr(row, name)]
