"""Attestations and holds, which are what health learns from the publisher."""

import json
from datetime import datetime

from gridwire_db.database import Connection
from gridwire_db.outbox import announce
from gridwire_db.queries import load_queries
from gridwire_publisher.rules.decision import Hold
from gridwire_schemas import topics
from gridwire_schemas.attestations import Attestation, HoldKind, Score
from gridwire_schemas.releases import RunOpened
from gridwire_schemas.units import GameUnit

SQL = load_queries(__file__)


async def attest(connection: Connection, attestation: Attestation) -> None:
    """Kept in a table as well as sent, since health may be down for longer than Kafka remembers."""
    identity = (attestation.attestation_id, attestation.game_id, attestation.kind)
    await connection.execute(SQL["attest"], *identity, attestation.model_dump_json())
    await announce(connection, topics.ATTESTATIONS, attestation.game_id, attestation)


async def last_publication(connection: Connection, game_id: str) -> Attestation | None:
    body = await connection.fetchval(SQL["last_publication"], game_id)
    return Attestation.model_validate_json(body) if body else None


async def row_digests(connection: Connection, game_id: str) -> dict[str, str]:
    digests: dict[str, str] = json.loads(await connection.fetchval(SQL["digests"], game_id))
    return digests


async def vouched_score(connection: Connection, game_id: str) -> Score | None:
    score = await connection.fetchval(SQL["vouched_score"], game_id)
    return Score.model_validate_json(score) if score else None


async def set_hold(
    connection: Connection,
    game_id: str,
    hold: Hold | None,
    opening: RunOpened,
    now: datetime,
    unit: bytes | None = None,
) -> None:
    """Begin, change or end a game's hold. Only a change is attested."""
    current = await connection.fetchrow(SQL["hold"], game_id)
    changed = (current and (current["kind"], current["detail"])) != (hold and (hold.kind, hold.detail))
    attestation = Attestation(
        game_id=game_id,
        kind="hold",
        attested_at=now,
        release_id=opening.release.release_id,
        **({"hold": hold.kind, "detail": hold.detail, "score": hold.score} if hold else {}),
    )
    if changed:
        await attest(connection, attestation)
    if hold is None:
        if current:
            await connection.execute(SQL["end_hold"], game_id)
    elif changed or hold.kind is HoldKind.SCORE_DISPUTE:
        attestation_id = current["attestation_id"] if current and not changed else attestation.attestation_id
        disputed = (opening.model_dump_json(), unit) if hold.kind is HoldKind.SCORE_DISPUTE else (None, None)
        await connection.execute(SQL["set_hold"], game_id, hold.kind, hold.detail, attestation_id, *disputed)


async def disputed(connection: Connection, game_id: str) -> tuple[RunOpened, bytes, GameUnit] | None:
    """The run and the unit of a game that is held over its score."""
    row = await connection.fetchrow(SQL["hold"], game_id)
    if row is None or row["disputed_unit"] is None:
        return None
    value = row["disputed_unit"]
    return RunOpened.model_validate_json(row["disputed_opening"]), value, GameUnit.model_validate_json(value)
