"""ESPN's finals. Each is kept until ESPN gives another, and is compared with the official one whenever it arrives."""

from datetime import datetime

from gridwire_core.db.database import Connection
from gridwire_leagues.db import league_on
from gridwire_publisher import loader, writer
from gridwire_publisher.rules.handover import late_handover
from gridwire_publisher.rules.identity import Resolution
from gridwire_publisher.rules.live import final_of, is_future, supersedes
from gridwire_schemas.any_league import AnyState
from gridwire_schemas.envelope import Stamper
from gridwire_schemas.games import Status


async def keep_final(
    connection: Connection, state: AnyState, observed_at: datetime, found: Resolution, stamper: Stamper
) -> str | None:
    """Call it under the game's lock. Returns the game's id if it is held, and may now be decided otherwise."""
    if state.status is not Status.FINAL:
        return None
    stored = found.same or found.rival
    game = stored.identity if stored else league_on(connection).identity(state)
    if (final := final_of(state, observed_at, game)) is None:
        return None
    evidence = await loader.load_evidence(connection, game.game_id)
    if game.IDS_CHANGE and (earlier := evidence.live_final):
        # The schedule may yet name the event that does not speak for the game now.
        for one in (earlier, final):
            if one.espn_id and not is_future(one.observed_at, stamper.clock()):
                await writer.write_event_final(connection, game.game_id, one, stamper.clock())
    if supersedes(final, evidence.live_final, game.espn_id if stored else None, stamper.clock()):
        await writer.write_final(connection, game.game_id, final)
        if stored and stored.official and (handover := late_handover(stored.game, final, evidence, stamper)):
            await writer.attest(connection, [handover], stamper)
    return game.game_id if evidence.hold else None
