"""Pages with little or nothing to show."""

from gridwire_local.simulator import nflverse
from gridwire_local.simulator.league import League

PAGES = ("/", "/standings?view=playoffs", "/teams/GB", "/leaders", "/leaders?week=1&live=true", "/players", "/health")


async def test_every_page_answers_with_no_data_before_a_season_and_before_todays_divisions(running):
    async def texts():
        answers = {path: await running.http.get(path) for path in PAGES}
        assert {path: answer.status_code for path, answer in answers.items()} == dict.fromkeys(PAGES, 200)
        assert [path for path, answer in answers.items() if " None " in answer.text] == []
        return {path: answer.text for path, answer in answers.items()}

    assert "No games are here yet" in (await texts())["/"]

    coming = League(season=2100, teams=4, weeks=2)
    await running.release(nflverse.tables(coming, []))
    picture = (await texts())["/standings?view=playoffs"]
    assert ("There are no seeds yet" in picture, "Tiebreak" in picture) == (True, False)
    assert "will fill in once play begins" in (await running.http.get(f"/games/{coming.matches[0].game_id}")).text

    early = League(season=2001, teams=4, weeks=1)
    await running.release(nflverse.tables(early, early.matches))
    table = (await texts())["/standings?view=playoffs"]
    assert ("2001 standings" in table, "no tiebreak is applied" in table) == (True, True)
