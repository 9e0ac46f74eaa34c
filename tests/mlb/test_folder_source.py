"""The games lane over a folder of saved responses."""

import gzip
import json

import pytest

from gridwire_schemas.games import Status
from tests.mlb.support import DAY, START, run


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "saved").mkdir()
    return tmp_path / "saved"


def save(path, document):
    path.parent.mkdir(parents=True, exist_ok=True)
    body = json.dumps(document).encode()
    path.write_bytes(gzip.compress(body) if path.suffix == ".gz" else body)


async def test_files_are_known_by_what_is_in_them(started, folder, mlb, final, upstream):
    without_feed = mlb.add(START + DAY)
    without_feed.finish()
    save(folder / "a/b/x.json.gz", mlb.feed(final))
    save(folder / "y.JSON", mlb.schedule())
    for name, other in {"espn": mlb.scoreboard(final.gameday), "list": [1], "dates": {"dates": [1]}}.items():
        save(folder / f"{name}.json", other)
    sent = await run(await started(as_of=START + 9 * DAY, mlb_folder=folder))
    assert (sent.results, sent.units[without_feed.game_id].unread, sent.held) == ({final.game_id}, True, {})
    assert {(asset.proof, asset.updated_at) for asset in sent.assets.values()} == {("folder", sent.built_at)}
    assert not upstream.requests


async def test_a_feed_alone_is_a_result_that_nothing_observes(started, folder, mlb, final):
    save(folder / "feed.json", mlb.feed(final))
    sent = await run(await started(mlb_folder=folder))
    assert (sent.results, sent.observation, sent.built_at) == ({final.game_id}, None, None)


async def test_the_newest_word_wins_whatever_the_names(started, folder, mlb):
    game, put_off = mlb.add(START), mlb.add(START, "SF", "LAD")
    game.show(30)
    save(folder / "z_feed.json", mlb.feed(game))
    save(folder / "z_schedule.json", mlb.schedule())
    game.finish()
    put_off.postpone()
    save(folder / "a_feed.json", mlb.feed(game))
    save(folder / "a_schedule.json", mlb.schedule())
    turn = game.correct()
    save(folder / "b_feed.json", mlb.feed(game))
    sent = await run(await started(mlb_folder=folder))
    assert sent.units[game.game_id].plays[game.turns.index(turn)].event == "single"
    assert [one.status for one in sent.observation.games] == [Status.FINAL, Status.POSTPONED]


@pytest.mark.parametrize(
    ("name", "body"),
    [("cut.json", b'{"gameData": {'), ("cut.json.gz", gzip.compress(b"{}", mtime=0)[:-6]), ("plain.json.gz", b"{}")],
    ids=range(3),
)
async def test_a_broken_file_costs_only_itself(started, folder, mlb, final, name, body):
    save(folder / "feed.json", mlb.feed(final))
    (folder / name).write_bytes(body)
    sent = await run(await started(mlb_folder=folder))
    assert (sent.results, list(sent.held)) == ({final.game_id}, [name])


async def test_a_folder_without_the_season_says_so(started, folder, mlb, final):
    save(folder / "feed.json", mlb.feed(final))
    assert "no final feed of 2024" in str((await run(await started(mlb_folder=folder), 2024)).error)
    assert "is not a folder" in str((await run(await started(mlb_folder=folder / "absent"))).error)
