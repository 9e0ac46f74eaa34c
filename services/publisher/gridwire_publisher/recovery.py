"""Putting the database's values above a history that only the topics remember."""

from gridwire_core.db.database import Connection, Database
from gridwire_core.db.league_schemas import league_name
from gridwire_core.db.outbox import announce
from gridwire_core.db.queries import load_queries
from gridwire_leagues.db import league_on
from gridwire_publisher import injuries, loader, writer
from gridwire_publisher.injuries import lock_report
from gridwire_publisher.rules.effects import version_after
from gridwire_publisher.rules.identity import Stored
from gridwire_publisher.rules.injuries import injury_changes
from gridwire_publisher.rules.recovery import Known, Trace, recover, same_game_among
from gridwire_publisher.traces import Traces
from gridwire_schemas import topics
from gridwire_schemas.envelope import Stamper
from gridwire_schemas.games import LiveClosed
from gridwire_schemas.injuries import InjuryChange, InjuryReport

SQL = load_queries(__file__)


async def recover_games(database: Database, traces: Traces, stamper: Stamper) -> int:
    """Returns how many games the topics had ahead of the database."""
    recovered = 0
    # The ids that were left behind go last, once the games that they lead to are stored.
    for trace in sorted(traces.games.values(), key=lambda one: bool(one.stable and one.stable.superseded_by)):
        if (trace.version, trace.revision) != traces.stored_games.get(trace.game_id):
            async with database.write() as connection:
                recovered += await _recover_game(connection, traces.of_game(trace.game_id), stamper)
    return recovered


async def _recover_game(connection: Connection, trace: Trace, stamper: Stamper) -> bool:
    known = await _lock_and_load(connection, trace)
    if trace.revision > (known.stored.game.revision if known.stored else 0):
        await connection.execute(SQL["spend_revision"], trace.game_id, trace.revision)
    if known.stored and known.stored.official:
        published = known.publication.digests if known.publication else None
        if published != await loader.row_digests(connection, trace.game_id):
            return False
    effects = recover(trace, known, stamper)
    if effects.rows:
        await connection.execute(
            SQL["withhold_unsent"],
            [topic.name for topic in topics.in_league(league_name(connection), topics.GAMES, topics.LIVE)],
            trace.game_id,
        )
    await writer.apply(connection, effects, stamper)
    if not (known.stored or effects.rows):
        closings = [event.version for _, _, event in effects.events if isinstance(event, LiveClosed)]
        await connection.execute(SQL["spend_version"], trace.game_id, max([trace.version, *closings]))
    if effects.rows and known.stored and known.stored.has_live_rows:
        # Laid over the row that has just been written, it has the version above that one's.
        raised = await loader.lock_game_id(connection, trace.game_id)
        if raised and (live := (await loader.whole(connection, raised)).live):
            await announce(connection, topics.LIVE, live.game_id, live, stamper)
    return bool(effects.rows or effects.events)


async def _lock_and_load(connection: Connection, trace: Trace) -> Known:
    if (fixture := await loader.stored_row(connection, trace.game_id) or trace.stable) is None:
        return Known()
    await loader.lock_teams(connection, identity := league_on(connection).identity(fixture))
    near = await loader.games_near(connection, identity)
    if current := next((one for one in near if one.game.game_id == trace.game_id), None):
        evidence = await loader.load_evidence(connection, trace.game_id)
        return Known(await loader.whole(connection, current), evidence.publication)
    if signpost := await loader.stored_row(connection, trace.game_id):
        return Known(Stored(signpost), successor=signpost.superseded_by)
    successor = same_game_among(identity, near) or fixture.superseded_by
    further = successor and await loader.stored_row(connection, successor)
    return Known(successor=(further.superseded_by if further else None) or successor)


async def recover_reports(database: Database, traces: Traces, stamper: Stamper) -> int:
    """Returns how many reports the topic had ahead of the database."""
    recovered = 0
    for seen in traces.reports.values():
        async with database.write() as connection:
            recovered += await _recover_report(connection, seen, stamper)
    return recovered


async def _recover_report(connection: Connection, seen: list[InjuryReport], stamper: Stamper) -> bool:
    """Upstream keeps no history, so the revisions that only the topic has are stored, and the database's follows them.

    A report that the database lacks stays as the topic has it. An empty one would say that nobody is listed.
    """
    newest, now = max(seen, key=lambda report: report.version), stamper.clock()
    head = await lock_report(connection, newest.season, newest.week, newest.team)
    lost = {report.revision: report for report in seen if head is None or report.revision > head.revision}
    if head and not lost and newest.version <= head.version:
        return False
    for report in lost.values():
        await connection.execute(injuries.SQL["append"], report.model_dump_json())
    last = lost[max(lost)] if lost else head
    assert last is not None
    current = last
    if head and (changes := injury_changes((last if lost else newest).players, head.players, InjuryChange)):
        current = head.model_copy(update={"revision": last.revision + 1, "changes": changes, "first_seen_at": now})
        await connection.execute(injuries.SQL["append"], current.model_dump_json())
    version = version_after(max(newest.version, head.version if head else 0), now)
    key = (current.season, current.week, current.team)
    await connection.execute(injuries.SQL["move_head"], *key, current.revision, current.game_id, version)
    await connection.execute(SQL["withhold_unsent"], [topics.INJURIES.name], current.key)
    await announce(connection, topics.INJURIES, current.key, current.model_copy(update={"version": version}), stamper)
    return True
