"""Keeping the pilots' evidence, and reading it back for the gate."""

from gridwire_core.db.database import Database
from gridwire_core.db.queries import load_queries
from gridwire_core.errors import GridwireError
from gridwire_core.kafka.records import Record
from gridwire_publisher.rules.promotion import Report, assess
from gridwire_schemas.pilots import Comparison, PromotionGate

SQL = load_queries(__file__)


async def keep_comparison(database: Database, record: Record) -> None:
    comparison = record.event()
    assert isinstance(comparison, Comparison)
    candidate = (comparison.pilot, comparison.candidate_version)
    async with database.write() as connection:
        await connection.execute(SQL["begin_pilot"], *candidate, comparison.gate.model_dump_json())
        await connection.execute(SQL["keep"], comparison.comparison_id, *candidate, comparison.model_dump_json())


async def report(database: Database, pilot: str, version: int, declared: PromotionGate) -> Report:
    """The stored gate wins over the declared one, so editing the gate cannot pass a candidate."""
    async with database.read() as connection:
        stored = await connection.fetchval(SQL["gate"], pilot, version)
        rows = await connection.fetch(SQL["comparisons"], pilot, version)
    comparisons = [Comparison.model_validate_json(row["body"]) for row in rows]
    explained = {row["comparison_id"] for row in rows if row["explained"]}
    return assess(PromotionGate.model_validate_json(stored) if stored else declared, comparisons, explained)


async def explain(database: Database, comparison_id: str, operator: str, reason: str) -> None:
    async with database.connection() as connection:
        if not await connection.fetchval(SQL["explain"], comparison_id, reason, operator):
            raise GridwireError(f"There is no disagreement {comparison_id!r}. `gridwire pilot` lists them.")
