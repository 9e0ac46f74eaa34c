"""`gridwire explain`."""

import asyncio
from collections.abc import Iterator

from gridwire_cli.commands import Panel
from gridwire_cli.discovery import league_settings
from gridwire_cli.options import GameId, League
from gridwire_cli.terminal import moment, say
from gridwire_core.db.database import open_database
from gridwire_core.settings import Settings
from gridwire_health.evidence import Entry
from gridwire_health.reports import Explanation, explanation
from gridwire_health.rules.findings import ADVICE
from gridwire_leagues import LEAGUES
from gridwire_schemas.attestations import Attestation
from gridwire_schemas.base import NFL

PANEL = Panel.LOOK


def command(game_id: GameId, league: League = None) -> None:
    """Walk a game's verdicts: what was expected, what was seen, and what to do."""
    settings = league_settings(league)
    story = asyncio.run(_read(settings, game_id))
    say(f"{story.game_id} is {story.state}. {story.reason or ''}".strip())
    for entry in story.chain:
        say(f"\n{entry.position}. {moment(entry.decided_at)}  {entry.state}. {entry.reason or ''}".rstrip())
        for label, text in _details(story, entry):
            say(f"   {label:<9} {text}")
    for requested_at in story.repairs:
        say(f"\nA repair was requested at {moment(requested_at)}.")
    say("\nWhat to do:")
    for advice in _advice(story, settings.league):
        say(f"   {advice}")


async def _read(settings: Settings, game_id: str) -> Explanation:
    async with open_database(settings, settings.required("health_database_url", "database_url"), 1, 10) as database:
        return await explanation(database, game_id)


def _details(story: Explanation, entry: Entry) -> Iterator[tuple[str, str]]:
    yield "expected", entry.expected
    yield "seen", entry.seen
    for attestation_id in entry.attestation_ids:
        yield "evidence", _evidence(story.attestations[attestation_id])
        yield from (("warning", warning) for warning in story.attestations[attestation_id].warnings)
    for finding in entry.findings:
        yield "finding", f"{finding.kind}: {finding.detail}"


def _evidence(one: Attestation) -> str:
    about = {
        "publication": f"revision {one.revision}, {one.score}, from release {one.release_id}",
        "hold": f"{one.hold}: {one.detail}",
        "handover": "; ".join(one.failed_checks) or "live and official agree",
        "review": f"by {one.reviewer}{_said(one)}: {one.detail}",
    }
    return f"{one.kind} at {moment(one.attested_at)}, {about[one.kind]}"


def _said(review: Attestation) -> str:
    if review.rival:
        return f", who withdrew it in favour of {review.rival}"
    if review.not_played:
        return ", who said that it is not played"
    return f", who vouched for {review.score}" if review.score else ""


def _advice(story: Explanation, league: str) -> list[str]:
    newest = story.chain[-1] if story.chain else None
    if newest is None or newest.state != story.state:
        return ["The controller has not judged what is stored now. Check with `gridwire status` that it is sweeping."]
    kinds = dict.fromkeys(finding.kind for finding in newest.findings)
    about = {"league": "" if league == NFL else f" --league {league}", "provider": LEAGUES[league].provider}
    return [ADVICE[kind].format(game_id=story.game_id, season=story.season, **about) for kind in kinds] or ["Nothing."]
