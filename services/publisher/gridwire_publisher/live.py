"""The consumer of the live lane's topic. Each snapshot replaces the last, under the game's lock."""

from datetime import datetime, timedelta

import structlog

from gridwire_core.db import sources
from gridwire_core.db.database import REJECTED_VALUES, Connection, Database
from gridwire_core.db.games import load_parts, with_situation
from gridwire_core.db.outbox import announce
from gridwire_core.db.queries import load_queries
from gridwire_core.kafka.records import Record
from gridwire_core.league import League
from gridwire_core.metrics import LIVE_DELAY, UNITS
from gridwire_core.parts import GameParts
from gridwire_core.service import Runtime
from gridwire_leagues import LEAGUES
from gridwire_leagues.db import league_on
from gridwire_nfl.parts import Parts
from gridwire_publisher import loader, rows
from gridwire_publisher.finals import keep_final
from gridwire_publisher.games import reconsider
from gridwire_publisher.inactives import keep_inactives
from gridwire_publisher.live_players import with_player_ids
from gridwire_publisher.moments import tell_of_live_game
from gridwire_publisher.odds import keep_espn_line
from gridwire_publisher.receipts import issue, tally
from gridwire_publisher.rules.effects import ROOM_FOR_SCHEDULE_CHANGES, Versions
from gridwire_publisher.rules.identity import Resolution, Stored, resolve_live
from gridwire_publisher.rules.live import refusal
from gridwire_publisher.rules.outcomes import Result
from gridwire_schemas import topics
from gridwire_schemas.any_league import AnyGame, AnySnapshot, AnyState
from gridwire_schemas.base import lane_label
from gridwire_schemas.envelope import InvalidEvent, Stamper
from gridwire_schemas.games import CALLED_OFF, LiveClosed, Status
from gridwire_schemas.leagues import LeagueFinal, LeagueSnapshot
from gridwire_schemas.lines import LineSeen
from gridwire_schemas.live import LiveConfirmed, LiveFinal, LiveInactives, LivePolled, LiveSnapshot
from gridwire_schemas.releases import AnyReceipt

SQL = load_queries(__file__)
log = structlog.get_logger()


# The parts that this process last wrote for each game, under the version and the time of their snapshot. They stand
# for the stored rows only while the stored situation, read under the lock, has that same version and time.
Written = dict[str, tuple[tuple[int, datetime], GameParts]]
_GAMES_REMEMBERED = 32
# asyncpg stores this as infinity.
_FOR_GOOD = datetime.max  # noqa: DTZ901


class LiveConsumer:
    def __init__(self, runtime: Runtime, database: Database) -> None:
        self._runtime = runtime
        self._database = database
        self._league = LEAGUES[database.league]
        self._written: Written = {}

    async def handle(self, record: Record) -> None:
        match event := record.event():
            case LiveSnapshot() | LeagueSnapshot():
                with structlog.contextvars.bound_contextvars(game_id=event.state.game_id):
                    await self._take(event)
            case LiveFinal() | LeagueFinal():
                await self._take_final(event.state, event.observed_at)
            case LiveInactives():
                await keep_inactives(self._database, event, self._runtime.clock())
            case LiveConfirmed():
                async with self._database.connection() as connection:
                    await connection.execute(SQL["confirm"], event.observed_at, event.fresh_until, event.matchup)
            case LineSeen():
                await keep_espn_line(self._database, event, self._runtime.clock())
            case LivePolled():
                await self._issue_receipt(event)

    async def _take(self, snapshot: AnySnapshot) -> None:
        state, stamper, simulated = snapshot.state, self._runtime.stamper, self._runtime.settings.simulated
        held = None
        try:
            async with self._database.write() as connection:
                found = await _lock_game(connection, state)
                if self._league.live_is_witness:
                    held = await keep_final(connection, state, snapshot.observed_at, found, stamper)
                newest = await connection.fetchval(SQL["mark"], state.matchup)
                result = refusal(snapshot, found, newest, stamper.clock()) or await _withdrawal(
                    connection, state, found
                )
                if result is None:
                    await connection.execute(SQL["move_mark"], state.matchup, snapshot.observed_at)
                    unseen_for = snapshot.observed_at - newest if newest else None
                    result = await _apply(
                        connection, snapshot, found.same, unseen_for, simulated, self._written, stamper
                    )
                await connection.execute(SQL["note_outcome"], state.game_id, result.outcome, result.reason)
        except (InvalidEvent, *REJECTED_VALUES) as error:
            result = Result("held", f"malformed: {str(error).partition(chr(10))[0][:300]}".replace("\0", ""))
            # A box that cannot be stored does not take the final score with it.
            if self._league.live_is_witness:
                await self._take_final(state, snapshot.observed_at)
            async with self._database.connection() as connection:
                await connection.execute(SQL["note_outcome"], state.game_id, result.outcome, result.reason)
        UNITS.labels(lane_label(self._league.name, "live"), result.outcome).inc()
        log.debug(f"snapshot.{result.outcome}", reason=result.reason)
        if result.wrote:
            LIVE_DELAY.observe((self._runtime.clock() - snapshot.observed_at).total_seconds())
        await self._reconsider(held)

    async def _take_final(self, state: AnyState, observed_at: datetime) -> None:
        async with self._database.write() as connection:
            found = await _lock_game(connection, state)
            held = await keep_final(connection, state, observed_at, found, self._runtime.stamper)
        await self._reconsider(held)

    async def _reconsider(self, game_id: str | None) -> None:
        """In a transaction of its own, since the gate's lock must be taken before the game's."""
        if game_id:
            async with self._database.write() as connection:
                await reconsider(connection, game_id, self._runtime.stamper, self._runtime.settings.simulated)

    async def _issue_receipt(self, polled: LivePolled) -> None:
        async with self._database.write() as connection:
            if await connection.fetchval(SQL["has_receipt"], polled.run_id):
                return
            outcomes = await connection.fetch(SQL["take_outcomes"])
            results = [(row["game_id"], Result(row["outcome"], row["reason"])) for row in outcomes]
            results += [(held.unit, Result("held", held.reason)) for held in polled.unreadable]
            wrote = any(result.outcome in ("inserted", "replaced") for _, result in results)
            receipt = AnyReceipt(
                run_id=polled.run_id,
                lane="live",
                season=polled.season,
                outcome="failed" if polled.failure else "advanced" if wrote else "unchanged",
                issued_at=min(polled.polled_at, self._runtime.clock()),
                **(vars(polled.failure) if polled.failure else {}),
            )
            await issue(connection, receipt.model_copy(update=tally(results)), self._runtime.stamper)


async def _lock_game(connection: Connection, state: AnyState) -> Resolution:
    shown = league_on(connection).identity(state)
    await loader.lock_teams(connection, shown)
    return resolve_live(shown, await loader.games_near(connection, shown))


async def _withdrawal(connection: Connection, state: AnyState, found: Resolution) -> Result | None:
    """Where ids never change, only an operator leaves one behind, and a scoreboard may go on showing it."""
    if found.same or league_on(connection).identity(state).IDS_CHANGE:
        return None
    if (signpost := await loader.stored_row(connection, state.game_id)) and signpost.superseded_by:
        return Result("refused", f"identity: an operator withdrew it in favour of {signpost.superseded_by}")
    return None


async def _apply(
    connection: Connection,
    snapshot: AnySnapshot,
    stored: Stored | None,
    unseen_for: timedelta | None,
    simulated: bool,
    written: Written,
    stamper: Stamper,
) -> Result:
    state = snapshot.state
    last_version = stored.version if stored else (await loader.load_evidence(connection, state.game_id)).spent_version
    versions = Versions(last_version, stamper.clock())
    before, was_live = (stored.game, stored.live) if stored else (None, None)
    off_field = state.status in CALLED_OFF or state.status is Status.SCHEDULED
    status = state.status if off_field else Status.SCHEDULED
    if state.status is Status.UNKNOWN and before:
        status = before.status
    game = _game_row(league_on(connection), snapshot, before, status, simulated)
    has_live_rows = stored is not None and stored.has_live_rows
    if off_field and has_live_rows:
        await rows.clear_parts(connection, [game.game_id])
        closing = {"game_id": game.game_id, "version": versions.next(), "reason": state.status.value}
        await announce(connection, topics.LIVE, game.game_id, LiveClosed.model_validate(closing), stamper)
        await tell_of_live_game(connection, was_live, game, unseen_for, stamper)
    if game != before or (off_field and has_live_rows):
        game = game.model_copy(update={"version": versions.next(), "as_of": snapshot.observed_at})
        await rows.write_game(connection, game, None)
        if game.basis == "schedule" or off_field:
            await announce(
                connection, topics.GAMES if game.basis == "schedule" else topics.LIVE, game.game_id, game, stamper
            )
    elif off_field:
        return Result("reused")
    if not off_field:
        versions.last = max(versions.last, game.version + ROOM_FOR_SCHEDULE_CHANGES)
        live = await _write_live_rows(connection, snapshot, game, was_live, versions.next(), written)
        if live is None:
            return Result("reused")
        await announce(connection, topics.LIVE, live.game_id, live, stamper)
        await tell_of_live_game(connection, was_live, live, unseen_for, stamper)
    return Result("replaced" if was_live or (off_field and before) else "inserted", wrote=True)


def _game_row(
    league: League, snapshot: AnySnapshot, stored: AnyGame | None, status: Status, simulated: bool
) -> AnyGame:
    """ESPN may change a stable game's status and nothing else. A game that only it knows is a live row."""
    state = snapshot.state
    if stored is None:
        slot = state.model_dump(include=set(league.shapes.scheduled_fields))
        return league.shapes.game(
            **slot,
            **league.sides_from(state),
            basis="live",
            status=status,
            as_of=snapshot.observed_at,
            simulated=simulated,
        )
    if stored.basis == "live":
        return stored.model_copy(update={"status": status, "gameday": state.gameday, "kickoff": state.kickoff})
    return stored.model_copy(update={"status": status})


async def _write_live_rows(
    connection: Connection,
    snapshot: AnySnapshot,
    game: AnyGame,
    was_live: AnyGame | None,
    version: int,
    written: Written,
) -> AnyGame | None:
    """The live game, or None if the snapshot only repeats what is stored."""
    state = snapshot.state
    league, trusted = league_on(connection), state.status is not Status.UNKNOWN
    stamp, parts = written.pop(game.game_id, (None, league.shapes.parts()))
    if not (was_live and stamp == (was_live.version, was_live.as_of)):
        parts = await load_parts(league, connection, game.game_id, sources.LIVE)
    changed = False
    if trusted and snapshot.has_box:
        stored, parts = parts, league.shapes.parts.of(snapshot)
        if isinstance(parts, Parts):
            parts = await with_player_ids(connection, parts)
        changed = await rows.amend_live_parts(connection, game.game_id, stored, parts)

    situation = _situation_row(league, state if trusted else _last_known(state, was_live))
    situation["fresh_until"] = _FOR_GOOD if snapshot.complete else snapshot.fresh_until
    if was_live and not changed and was_live.as_of <= snapshot.observed_at:
        situation |= {"as_of": was_live.as_of, "version": was_live.version}
    if changed := "version" not in situation or with_situation(league, game, situation) != was_live:
        situation |= {"as_of": snapshot.observed_at, "version": version}
    await rows.write_situation(connection, game.game_id, situation)

    live = with_situation(league, game, situation)
    written[game.game_id] = (live.version, live.as_of), parts
    if len(written) > _GAMES_REMEMBERED:
        del written[next(iter(written))]
    return parts.added_to(live) if changed else None


def _situation_row(league: League, state: AnyState) -> dict[str, object]:
    scoreboard = {"status", "status_token", "away_score", "home_score", "away_periods", "home_periods", "overtime"}
    return state.model_dump(include=scoreboard) | vars(state.situation or league.shapes.situation())


def _last_known(state: AnyState, live: AnyGame | None) -> AnyState:
    """An unknown status publishes no score of its own, and leaves the game on the board as it last stood."""
    known: dict[str, object] = {"overtime": live and live.overtime, "situation": live and live.situation}
    for name in ("home", "away"):
        side = getattr(live, name, None)
        known |= {f"{name}_score": side and side.score, f"{name}_periods": side.periods if side else []}
    return state.model_copy(update=known)
