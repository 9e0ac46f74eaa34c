"""The consumer of the live lane's topic. Each snapshot replaces the last, under the game's lock."""

from datetime import datetime

import structlog

from gridwire_db import sources
from gridwire_db.database import REJECTED_VALUES, Connection, Database
from gridwire_db.games import Parts, with_parts, with_situation
from gridwire_db.outbox import announce
from gridwire_db.queries import load_queries
from gridwire_publisher import store
from gridwire_publisher.games import reconsider_dispute
from gridwire_publisher.ledger import Result
from gridwire_publisher.lines import keep_espn_line
from gridwire_publisher.receipts import issue, tally
from gridwire_publisher.store import Stored
from gridwire_runtime.clock import CLOCK_TOLERANCE
from gridwire_runtime.kafka.records import Record
from gridwire_runtime.metrics import LIVE_DELAY, UNITS
from gridwire_runtime.service import Runtime
from gridwire_schemas import topics
from gridwire_schemas.envelope import InvalidEvent
from gridwire_schemas.games import CALLED_OFF, Game, LiveClosed, Side, Situation, Slot, Status
from gridwire_schemas.lines import LineSeen
from gridwire_schemas.live import LiveConfirmed, LivePolled, LiveSnapshot, LiveState
from gridwire_schemas.releases import Receipt

SQL = load_queries(__file__)
log = structlog.get_logger()


def refusal(snapshot: LiveSnapshot, held: Stored, newest: datetime | None, now: datetime) -> Result | None:
    stored = held.game
    if stored and stored.basis == "official":
        return Result("refused", "official: the game has its official result")
    if snapshot.observed_at > now + CLOCK_TOLERANCE:
        return Result("refused", "future: the snapshot is dated in the future")
    if newest and snapshot.observed_at <= newest:
        return Result("reused") if snapshot.observed_at == newest else Result("refused", "older: a newer one was taken")
    # The live final may be all that holds a disputed score back.
    if snapshot.state.status is Status.UNKNOWN and held.live and held.live.status is Status.FINAL:
        return Result("refused", "unknown_status: it does not take a live final back")
    # A postponed event lingers on its old week's scoreboard after the game has been given a new day.
    if stored and snapshot.state.status in CALLED_OFF and stored.gameday > snapshot.state.gameday:
        return Result("refused", "rescheduled: the game has been given a later day")
    return None


# The parts that this process last wrote for each game, under the version and the time of their snapshot. They stand
# for the stored rows only while the stored situation, read under the lock, has that same version and time.
Written = dict[str, tuple[tuple[int, datetime], Parts]]
_GAMES_REMEMBERED = 32


class LiveConsumer:
    def __init__(self, runtime: Runtime, database: Database) -> None:
        self._runtime = runtime
        self._database = database
        self._written: Written = {}

    async def handle(self, record: Record) -> None:
        match event := record.event():
            case LiveSnapshot():
                with structlog.contextvars.bound_contextvars(game_id=event.state.game_id):
                    await self._take(event)
            case LiveConfirmed():
                async with self._database.connection() as connection:
                    await connection.execute(SQL["confirm"], event.observed_at, event.fresh_until, event.matchup)
            case LineSeen():
                await keep_espn_line(self._database, event, self._runtime.clock())
            case LivePolled():
                await self._issue_receipt(event)

    async def _take(self, snapshot: LiveSnapshot) -> None:
        state, now, simulated = snapshot.state, self._runtime.clock(), self._runtime.settings.simulated
        stored = Stored()
        try:
            async with self._database.write() as connection:
                stored = await store.lock_game(connection, state)
                result = refusal(snapshot, stored, await connection.fetchval(SQL["mark"], state.matchup), now)
                if result is None:
                    await connection.execute(SQL["move_mark"], state.matchup, snapshot.observed_at)
                    result = await _apply(connection, snapshot, stored, now, simulated, self._written)
                await connection.execute(SQL["note_outcome"], state.game_id, result.outcome, result.reason)
        except (InvalidEvent, *REJECTED_VALUES) as error:
            result = Result("held", f"malformed: {str(error).partition(chr(10))[0][:300]}".replace("\0", ""))
            async with self._database.connection() as connection:
                await connection.execute(SQL["note_outcome"], state.game_id, result.outcome, result.reason)
        UNITS.labels("live", result.outcome).inc()
        log.debug(f"snapshot.{result.outcome}", reason=result.reason)
        if result.wrote:
            LIVE_DELAY.observe((self._runtime.clock() - snapshot.observed_at).total_seconds())
        if stored.live and stored.live.status is Status.FINAL:
            # In a transaction of its own, since the gate's lock must be taken before the game's.
            async with self._database.write() as connection:
                await reconsider_dispute(connection, stored.live.game_id, now, simulated)

    async def _issue_receipt(self, polled: LivePolled) -> None:
        async with self._database.write() as connection:
            if await connection.fetchval(SQL["has_receipt"], polled.run_id):
                return
            rows = await connection.fetch(SQL["take_outcomes"])
            results = [(row["game_id"], Result(row["outcome"], row["reason"])) for row in rows]
            results += [(held.unit, Result("held", held.reason)) for held in polled.unreadable]
            wrote = any(result.outcome in ("inserted", "replaced") for _, result in results)
            receipt = Receipt(
                run_id=polled.run_id,
                lane="live",
                season=polled.season,
                outcome="failed" if polled.failure else "advanced" if wrote else "unchanged",
                issued_at=min(polled.polled_at, self._runtime.clock()),
                **(vars(polled.failure) if polled.failure else {}),
            )
            await issue(connection, receipt.model_copy(update=tally(results)))


async def _apply(
    connection: Connection, snapshot: LiveSnapshot, stored: Stored, now: datetime, simulated: bool, written: Written
) -> Result:
    state = snapshot.state
    off_field = state.status in CALLED_OFF or state.status is Status.SCHEDULED
    status = state.status if off_field else Status.SCHEDULED
    if state.status is Status.UNKNOWN and stored.game:
        status = stored.game.status
    result = Result("replaced" if stored.live or (off_field and stored.game) else "inserted", wrote=True)
    has_live_rows = stored.live is not None and stored.live is not stored.game
    if off_field and has_live_rows and stored.game:
        await store.clear_parts(connection, stored.game.game_id)
        closing = {"game_id": stored.game.game_id, "version": stored.next_version(now), "reason": state.status.value}
        await announce(connection, topics.LIVE, stored.game.game_id, LiveClosed.model_validate(closing))
    game = _game_row(snapshot, stored.game, status, simulated)
    if game != stored.game or (off_field and has_live_rows):
        game = game.model_copy(update={"version": stored.next_version(now), "as_of": snapshot.observed_at})
        await store.write_game(connection, game, None)
        if game.basis == "schedule" or off_field:
            await announce(connection, topics.GAMES if game.basis == "schedule" else topics.LIVE, game.game_id, game)
    elif off_field:
        return Result("reused")
    if not off_field:
        live = await _write_live_rows(connection, snapshot, game, stored, now, written)
        await announce(connection, topics.LIVE, live.game_id, live)
    return result


def _game_row(snapshot: LiveSnapshot, stored: Game | None, status: Status, simulated: bool) -> Game:
    """ESPN may change a stable game's status and nothing else. A game that only it knows is a live row."""
    state = snapshot.state
    if stored is None:
        slot, sides = state.model_dump(include=set(Slot.model_fields)), (state.home_team, state.away_team)
        home, away = (Side(team=team) for team in sides)
        return Game(
            **slot, home=home, away=away, basis="live", status=status, as_of=snapshot.observed_at, simulated=simulated
        )
    if stored.basis == "live":
        return stored.model_copy(update={"status": status, "gameday": state.gameday, "kickoff": state.kickoff})
    return stored.model_copy(update={"status": status})


async def _write_live_rows(
    connection: Connection, snapshot: LiveSnapshot, game: Game, stored: Stored, now: datetime, written: Written
) -> Game:
    state = snapshot.state
    trusted = state.status is not Status.UNKNOWN
    situation = _situation_row(state if trusted else _last_known(state, stored.live))
    situation |= {
        "as_of": snapshot.observed_at,
        "fresh_until": snapshot.fresh_until,
        "version": stored.next_version(now),
    }
    values = {"game_id": game.game_id, "source": sources.LIVE.name, "extras": sources.LIVE.extras, **situation}
    live = with_situation(game, situation)
    if not (trusted and snapshot.has_box):
        await store.write_situation(connection, values)
        return await with_parts(connection, live)
    parts = await _with_player_ids(connection, Parts.of(snapshot))
    stamp, before = written.pop(game.game_id, (None, Parts()))
    if not (stored.live and stamp == (stored.live.version, stored.live.as_of)):
        await store.clear_parts(connection, game.game_id)
        before = Parts()
    await store.write_situation(connection, values)
    await store.amend_live_parts(connection, game.game_id, before, parts)
    written[game.game_id] = (live.version, live.as_of), parts
    if len(written) > _GAMES_REMEMBERED:
        del written[next(iter(written))]
    return parts.added_to(live)


def _situation_row(state: LiveState) -> dict[str, object]:
    scoreboard = {"status", "status_token", "away_score", "home_score", "away_periods", "home_periods", "overtime"}
    return state.model_dump(include=scoreboard) | vars(state.situation or Situation())


def _last_known(state: LiveState, live: Game | None) -> LiveState:
    """An unknown status publishes no score of its own, and leaves the game on the board as it last stood."""
    known: dict[str, object] = {"overtime": live and live.overtime, "situation": live and live.situation}
    for name in ("home", "away"):
        side = getattr(live, name) if live else Side(team=getattr(state, f"{name}_team"))
        known |= {f"{name}_score": side.score, f"{name}_periods": side.periods}
    return state.model_copy(update=known)


async def _with_player_ids(connection: Connection, parts: Parts) -> Parts:
    """An athlete whose ESPN id names no single player stays `espn:<id>`. Names are never matched."""
    espn_ids = [line.player_id.removeprefix("espn:") for line in parts.players]
    known = {f"espn:{row['espn_id']}": row for row in await connection.fetch(SQL["players"], espn_ids)}
    players = [
        line.model_copy(update={"player_id": row["player_id"], "position": row["position"]})
        if (row := known.get(line.player_id))
        else line
        for line in parts.players
    ]
    return parts.model_copy(update={"players": sorted(players, key=lambda line: line.player_id)})
