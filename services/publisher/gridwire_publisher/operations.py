"""What an operator can ask of the publisher's tables."""

from datetime import datetime

from gridwire_db.database import Database
from gridwire_db.queries import load_queries
from gridwire_publisher import evidence, ledger, store
from gridwire_publisher.games import reconsider_dispute
from gridwire_runtime.errors import GridwireError
from gridwire_schemas.attestations import Attestation, Score
from gridwire_schemas.base import Lane

SQL = load_queries(__file__)


async def review(
    database: Database, game_id: str, reviewer: str, reason: str, score: Score | None, not_played: bool, now: datetime
) -> bool:
    """Record an operator's review, and say whether it released a game that was held over its score."""
    async with database.write() as connection:
        game = (await store.lock_game_id(connection, game_id)).game
        if game is None and not not_played:
            raise GridwireError(f"No game {game_id} is stored.")
        game_id = game.game_id if game else game_id
        published = game is not None and game.basis == "official"
        disputed = await evidence.disputed(connection, game_id)
        if not_played and (published or disputed):
            raise GridwireError(f"{game_id} has an official score, so it was played.")
        if not (published or disputed or not_played):
            raise GridwireError(f"{game_id} has no official result to review yet.")
        sides = (disputed[2].schedule.away_score, disputed[2].schedule.home_score) if disputed else None
        sides = sides or ((game.away.score, game.home.score) if game else None)
        if (disputed or score) and (score and (score.away, score.home)) != sides:
            official = "-".join(map(str, sides or ()))
            raise GridwireError(
                f"The official score of {game_id} is {official}. To vouch for it, pass --score {official}."
            )
        attestation = Attestation(
            game_id=game_id,
            kind="review",
            attested_at=now,
            revision=game.revision if game else 0,
            score=score,
            not_played=not_played,
            reviewer=reviewer,
            detail=reason,
        )
        await evidence.attest(connection, attestation)
    async with database.write() as connection:
        result = await reconsider_dispute(connection, game_id, now, game is not None and game.simulated)
    return result is not None and result.outcome != "held"


async def reset_marks(database: Database, lane: Lane, season: int, operator: str, reason: str) -> list[str]:
    """Forget a season's marks, so that an older release is admitted. Returns the datasets that had one."""
    async with database.write() as connection:
        await ledger.lock_marks(connection, lane, season)
        datasets: list[str] | None = await connection.fetchval(SQL["reset_marks"], lane, season, reason, operator)
    return datasets or []
