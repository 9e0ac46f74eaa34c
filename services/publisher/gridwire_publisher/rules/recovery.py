"""What to publish when the topics remember a history that the database has lost, as after a restore.

The database's content wins. It goes out under a version above any that consumers have seen, and where they have seen
another result, under a revision that has never been used.
"""

from dataclasses import dataclass
from datetime import datetime
from typing import Literal

from gridwire_core.identity import GameIdentity
from gridwire_leagues import league_of
from gridwire_publisher.rules.changes import correction_of, differences, rows_by_part
from gridwire_publisher.rules.effects import Effects, Publication, Row, Versions
from gridwire_publisher.rules.identity import Stored
from gridwire_schemas.any_league import AnyGame, AnySummary
from gridwire_schemas.attestations import Attestation
from gridwire_schemas.corrections import LeagueCorrection
from gridwire_schemas.envelope import Stamper
from gridwire_schemas.games import Details, LiveClosed, Status


@dataclass(frozen=True)
class Trace:
    """What consumers may have seen under one game id, on `games`, `live` and `corrections`."""

    game_id: str
    version: int = 0
    revision: int = 0
    stable: AnySummary | None = None
    """The stable game with the highest version."""
    result: AnyGame | None = None
    """The same game whole, where it is a result that may differ from the database's."""
    live_is_open: bool = False


@dataclass(frozen=True)
class Known:
    """What the database has for that id."""

    stored: Stored | None = None
    """With its parts."""
    publication: Attestation | None = None
    successor: str | None = None
    """The id under which the database has this game, if that is another."""


def recover(trace: Trace, known: Known, stamper: Stamper) -> Effects:
    effects, stored, now = Effects(), known.stored, stamper.clock()
    adopts = trace.stable is not None and (stored is None or stored.game.basis == "live")
    revision = _free_revision(trace, stored.game) if stored and stored.official else 0
    if stored and not adopts and trace.version <= stored.version and revision == stored.game.revision:
        return effects

    versions = Versions(max(trace.version, stored.version if stored else 0), now)
    stays_live = stored is not None and (stored.has_live_rows or (stored.live is not None and not adopts))
    if trace.live_is_open and not stays_live:
        reason: Literal["official", "scheduled"] = "official" if revision else "scheduled"
        effects.announce(LiveClosed(game_id=trace.game_id, version=versions.next(), reason=reason))
    if trace.stable and adopts:
        game = _fixture_alone(trace.stable, known.successor)
    elif stored:
        game = stored.game
    else:
        return effects

    game = game.model_copy(update={"version": versions.next(), "revision": revision})
    publication_id = stored.publication_id if stored else None
    if stored and known.publication and revision != stored.game.revision:
        publication_id = stamper.new_id()
        renumbered = {"attestation_id": publication_id, "revision": revision, "attested_at": now}
        effects.cleared.append(game.game_id)
        effects.publications.append(Publication(game, known.publication.model_copy(update=renumbered)))
        if revision > trace.revision:
            effects.corrections.append(_correction(trace.result, game, now))
    effects.rows.append(Row(game, publication_id))
    if not (game.basis == "live" and stored and stored.has_live_rows):
        effects.announce(game)
    return effects


def same_game_among(game: GameIdentity, near: list[Stored]) -> str | None:
    """The other id under which the database has this game: in another week, or with its sides swapped."""
    if not game.IDS_CHANGE:
        return None
    others = [one.identity for one in near if one.game.game_id != game.game_id and one.identity.teams == game.teams]
    moved = [one for one in others if one.matchup == game.matchup]
    swapped = [one for one in others if one.clashes_with(game)]
    return next((one.game_id for one in (*moved, *swapped)), None)


def _free_revision(trace: Trace, game: AnyGame) -> int:
    """The lowest number, from the highest that was seen on, that stands for no other content than this game's."""
    if trace.result is None:
        return trace.revision + 1 if trace.revision > game.revision else game.revision
    is_the_same = trace.result.revision == trace.revision and not any(differences(trace.result, game))
    return max(trace.revision if is_the_same else trace.revision + 1, game.revision)


def _correction(seen: AnyGame | None, game: AnyGame, now: datetime) -> LeagueCorrection:
    """Where the topics no longer have what consumers hold, every part is named as new."""
    every_part = [part for part, rows in rows_by_part(game).items() if rows]
    whole_parts, changes = differences(seen, game) if seen else (every_part, [])
    return correction_of(game, "upstream", whole_parts, changes, now)


def _fixture_alone(seen: AnySummary, successor: str | None) -> AnyGame:
    """The topic takes no tombstone, so a game that the database lacks is taken back as far as its schedule."""
    status = seen.status if seen.basis == "schedule" else Status.SCHEDULED
    league = league_of(seen)
    return league.shapes.game(
        **seen.model_dump(include={*league.shapes.scheduled_fields - Details.model_fields.keys(), "simulated"}),
        **league.sides_alone(seen),
        superseded_by=successor,
        status=Status.POSTPONED if successor else status,
        as_of=seen.as_of,
        release_id=seen.release_id,
    )
