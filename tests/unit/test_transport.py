import gzip
import time
from datetime import timedelta

import pytest

from gridwire_core.feeds import failures, transport
from gridwire_core.files.limits import MAX_FILE_BYTES
from gridwire_core.releases.github import GitHub
from gridwire_core.releases.github_source import GitHubSource
from gridwire_core.settings import Settings
from gridwire_local.simulator.feeds import Reply
from gridwire_local.simulator.server import Upstream
from gridwire_local.stack.processes import free_port
from gridwire_nfl.nflverse.assets import wanted
from tests.support.data import day

SCHEDULE = wanted("schedule", 2025)


@pytest.fixture
async def source(upstream, tmp_path):
    upstream.put_file("schedules", "games.csv", b"rows", day("09-01"))
    settings = Settings.of(upstream.settings | {"github_token": "a-secret-token"})
    async with transport.open_transport(settings) as opened:
        yield GitHubSource(GitHub(opened, settings), tmp_path)


async def certified(source):
    return (await source.certify(await source.list([SCHEDULE]), str))[SCHEDULE]


@pytest.mark.parametrize(
    ("where", "reply", "failure"),
    [
        ("/github/", Reply(503), failures.Unreachable),
        ("/github/", Reply(403, b"<html>No</html>"), failures.Refused),
        ("/github/", Reply(429), failures.RateLimited),
        ("/github/", Reply(403, headers={"X-RateLimit-Remaining": "0"}), failures.RateLimited),
        ("/github/", Reply(200, b"<html>"), failures.Corrupt),
        ("/github/", Reply(200, b'{"files": []}'), failures.ChangedLayout),
        ("/github/", Reply(200, gzip.compress(b" " * 30 * 2**20), {"Content-Encoding": "gzip"}), failures.TooLarge),
        ("/stored/", Reply(404), failures.NotFound),
        ("/stored/", Reply(200, b"swor"), failures.Corrupt),
        ("/stored/", Reply(200, b"ro", {"Content-Length": "4"}), failures.Unreachable),
        ("/stored/", Reply(200, b"rows", {"Content-Encoding": "gzip"}), failures.Corrupt),
        ("/stored/", Reply(302, headers={"Location": "/stored/again"}), failures.Unreachable),
    ],
    ids=lambda value: getattr(value, "status", None),
)
async def test_every_failure_is_typed(source, upstream, where, reply, failure):
    upstream.overrides[where] = reply

    assert type(await certified(source)) is failure


async def test_a_closed_port_and_a_server_that_never_answers_are_unreachable(upstream):
    upstream.overrides["/slow"] = lambda: time.sleep(1)
    async with transport.open_transport(Settings.of({})) as opened:
        for url in (f"http://user:a-password@127.0.0.1:{free_port()}/", f"{upstream.url}/slow"):
            with pytest.raises(failures.Unreachable) as raised:
                await opened.get(url, seconds=0.1)
            assert "a-password" not in str(raised.value)


async def test_a_server_that_asks_for_a_pause_gets_it(source, upstream):
    upstream.overrides["/github/"] = Reply(429, headers={"Retry-After": "120"})

    answers = [await certified(source) for _ in range(3)]

    assert ({type(answer) for answer in answers}, len(upstream.requests)) == ({failures.RateLimited}, 1)


async def test_the_token_does_not_follow_a_redirect_to_another_host(source, upstream):
    with Upstream() as elsewhere:
        upstream.overrides["/github/"] = Reply(302, headers={"Location": f"{elsewhere.url}/moved"})
        await certified(source)

    assert ["authorization" in headers for _, headers in (*upstream.requests, *elsewhere.requests)] == [True, False]


async def test_a_file_without_a_digest_that_changes_during_its_download_is_not_certified(source, upstream):
    file = upstream.files["schedules", "games.csv"]
    file.digest = None
    upstream.overrides["/stored/"] = lambda: setattr(file, "updated_at", file.updated_at + timedelta(seconds=1))

    assert "changed during its download" in str(await certified(source))


async def test_a_file_listed_past_the_limit_is_not_downloaded(source, upstream):
    upstream.files["schedules", "games.csv"].body = range(MAX_FILE_BYTES + 1)

    assert (type(await certified(source)), len(upstream.requests)) == (failures.TooLarge, 1)


async def test_a_format_that_is_no_longer_built_is_passed_over(source, upstream):
    upstream.put_file("schedules", "games.csv.gz", b"old rows", day("08-01"))

    assert (await certified(source)).name == "games.csv"
