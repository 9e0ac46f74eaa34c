"""One answer from each upstream, fetched and decoded by the code that the lanes use."""

import asyncio
import shutil
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory, TemporaryFile

from gridwire_cli.diagnosis.checks import Check, State, clock_check
from gridwire_core.clock import utc_now
from gridwire_core.feeds.failures import Corrupt, FeedError
from gridwire_core.feeds.transport import Transport, open_transport
from gridwire_core.logs import redact
from gridwire_core.releases.assembly import Assembly, OfficialLane
from gridwire_core.releases.github import GitHub, choose
from gridwire_core.releases.sources import Certified, FolderSource
from gridwire_core.releases.wanted import Wanted
from gridwire_core.settings import PREFIX, Settings
from gridwire_nfl.espn.client import Espn
from gridwire_nfl.espn.scoreboard import decode_event
from gridwire_nfl.espn.summary import decode_summary
from gridwire_schemas.base import TABLE_LANES
from gridwire_schemas.games import Status
from gridwire_schemas.releases import Reason

_REPORT = "Upstream may have changed. Run this again with `--save DIR`, and attach what it keeps to a bug report."
_ADVICE = {
    Reason.UNREACHABLE: "Check the address and the network. Behind a proxy, set HTTPS_PROXY or ALL_PROXY.",
    Reason.REFUSED: "GitHub refuses a GRIDWIRE_GITHUB_TOKEN that has expired. ESPN may want GRIDWIRE_CONTACT_URL set.",
    Reason.RATE_LIMITED: "Wait, and try again. GRIDWIRE_GITHUB_TOKEN lifts GitHub's limit.",
    Reason.NOT_FOUND: "Check GRIDWIRE_NFLVERSE_API_URL, GRIDWIRE_NFLVERSE_FOLDER or GRIDWIRE_ESPN_URL.",
}


@dataclass(frozen=True)
class Upstreams:
    settings: Settings
    save: Path | None

    async def official(self, lane: OfficialLane) -> AsyncIterator[Check]:
        """The newest season's files."""
        if not self.settings.lane_enabled(lane.name):
            yield off(lane.name)
            return
        season = self.settings.seasons_or(lane.league.season_at(utc_now()))[-1]
        if season < lane.first_season:
            yield Check(lane.name, State.SKIPPED, f"it begins with the {lane.first_season} season")
            return
        files = [lane.wanted(dataset, season) for dataset in lane.datasets]
        if folder := self.settings.nflverse_folder:
            yield await self._read(lane, season, files, folder)
            return
        async with open_transport(self.settings) as transport:
            with TemporaryDirectory(prefix="gridwire-") as scratch:
                failed = await self._download(lane.name, files, transport, Path(scratch))
                yield failed or await self._read(lane, season, files, Path(scratch))
        if transport.clock_ahead is not None:
            yield clock_check(f"{lane.name}.clock", "GitHub's", transport.clock_ahead)

    async def live(self) -> AsyncIterator[Check]:
        """The scoreboard, and one game's summary."""
        if not self.settings.lane_enabled("live"):
            yield off("live")
            return
        async with open_transport(self.settings) as transport:
            espn, asked = Espn(transport, self.settings.espn_url), "scoreboard"
            try:
                games = [game for event in await espn.current_events() if (game := decode_event(event))]
                detail = f"read ESPN's scoreboard, with {len(games)} game(s)"
                game = min(games, key=lambda game: game.status is Status.SCHEDULED, default=None)
                if game and game.espn_id:
                    asked = "summary"
                    summary = decode_summary(await espn.summary(game.espn_id))
                    detail += f", and the summary of {game.game_id}, with {len(summary.plays)} plays"
                else:
                    detail += ", so no summary was tried"
                yield Check("live", State.OK, detail)
            except FeedError as error:
                yield self._with_answer(fault("live", error), f"espn-{asked}.json", transport.last_body)
        if transport.clock_ahead is not None:
            yield clock_check("live.clock", "ESPN's", transport.clock_ahead)

    async def _download(self, name: str, files: Sequence[Wanted], transport: Transport, folder: Path) -> Check | None:
        github = GitHub(transport, self.settings)
        for file in files:
            try:
                asset = choose(file, await github.assets(file.tag, [file]))
            except FeedError as error:
                return self._with_answer(fault(name, error), f"github-{file.tag}.json", transport.last_body)
            if asset is not None:
                try:
                    await github.download(asset, folder / asset.name)
                except Corrupt as error:
                    return self._with_files(fault(name, error), [folder / asset.name])
                except FeedError as error:
                    return fault(name, error)
        return None

    async def _read(self, lane: OfficialLane, season: int, files: Sequence[Wanted], folder: Path) -> Check:
        source = FolderSource(folder)
        found = await source.certify(await source.list(files), lambda _step: None)
        if failure := next((one for one in found.values() if isinstance(one, FeedError)), None):
            return fault(lane.name, failure)
        certified = {file.dataset: one for file, one in found.items() if isinstance(one, Certified)}
        if files[0].dataset not in certified:
            # A season's own file appears only once it is under way.
            state = State.WARNING if str(season) in files[0].stem or lane.name in TABLE_LANES else State.FAULT
            return Check(lane.name, state, f"there is no {files[0].stem}", "Check GRIDWIRE_SEASONS, and the source.")
        paths = [one.path for one in certified.values()]
        with TemporaryFile() as spool:
            assembly = Assembly(spool)
            try:
                await asyncio.to_thread(lane.assemble, season, certified, assembly)
            except FeedError as error:
                if lane.name in TABLE_LANES and error.reason is Reason.NOT_FOUND:
                    return Check(lane.name, State.WARNING, str(error), "Check GRIDWIRE_SEASONS, and the source.")
                return self._with_files(fault(lane.name, error), paths)
        detail = f"read {len(paths)} file(s) of {season} into {len(assembly.hashes)} units"
        if absent := [file.stem for file in files if file.dataset not in certified]:
            detail += f" (upstream has no {', '.join(absent)} to try)"
        if not assembly.unreadable:
            return Check(lane.name, State.OK, detail)
        first = assembly.unreadable[0]
        detail += f", and could not read {len(assembly.unreadable)}, such as {first.unit}: {first.reason}"
        state = State.WARNING if len(assembly.unreadable) < len(assembly.hashes) else State.FAULT
        return self._with_files(Check(lane.name, state, detail, _REPORT), paths)

    def _with_answer(self, check: Check, name: str, body: bytes | None) -> Check:
        if self.save is None or body is None:
            return check
        text = redact(body.decode(errors="surrogateescape"), self.settings.secrets())
        (self.save / name).write_bytes(text.encode(errors="surrogateescape"))
        return _saved(check, [self.save / name])

    def _with_files(self, check: Check, paths: Sequence[Path]) -> Check:
        if self.save is None or self.settings.nflverse_folder:
            return check
        blamed = [path for path in paths if path.name in check.detail] or paths
        return _saved(check, [shutil.copyfile(path, self.save / path.name) for path in blamed])


def off(lane: str) -> Check:
    switch = f"TABLES={lane}" if lane in TABLE_LANES else f"{lane.upper()}_LANE=enabled"
    return Check(lane, State.SKIPPED, f"the lane is off. {PREFIX}{switch} has it checked")


def fault(name: str, error: FeedError) -> Check:
    return Check(name, State.FAULT, str(error), _ADVICE.get(error.reason, _REPORT))


def _saved(check: Check, paths: Sequence[Path]) -> Check:
    return replace(check, advice=f"Upstream may have changed. Attach {', '.join(map(str, paths))} to a bug report.")
