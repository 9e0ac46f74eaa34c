"""What really happens in a small league, as a function of the time."""

from collections import Counter
from datetime import UTC, datetime, timedelta

from gridwire_local.simulator import espn, nflverse
from gridwire_local.simulator.league import League

WEEKS = 3
SPARE_WEEK = WEEKS + 1
NEXT_SEASON_BEGINS = datetime(2026, 6, 1, 12, tzinfo=UTC)
# Short, so that nearly every poll finds a new play.
GAME_LASTS = timedelta(minutes=10)


def ground_of(match):
    """Every game has a stadium of its own and no lie touches it, so the checks know a game under any id."""
    return f"Ground {match.espn_id}"


class Truth:
    def __init__(self, chance, clock):
        self._clock = clock
        seed = chance.randrange(10**6)
        self.leagues = [League(seed, teams=4, weeks=WEEKS), League(seed, season=2026, teams=4, weeks=1)]
        self.leagues[0].matches[1].goes_to_overtime = chance.random() < 0.3
        # A quick result races ESPN's last snapshots.
        self.result_takes = GAME_LASTS + chance.choice((timedelta(seconds=10), timedelta(hours=14)))
        self.rolled_over = False
        self.corrected_yards = Counter()
        self.injury_statuses = {}
        self.without_a_status = set()
        """The injury entries that have had no report status, to which an old file may rightly return them."""
        self._tables = {}
        self._summaries = {}

    @property
    def seasons(self):
        return self.leagues[: 1 + self.rolled_over]

    @property
    def matches(self):
        return [match for league in self.seasons for match in league.matches]

    @property
    def official(self):
        return [match for match in self.matches if self._clock() >= match.kickoff + self.result_takes]

    def at_ground(self, ground):
        return next((match for match in self.matches if ground_of(match) == ground), None)

    def rusher(self, match):
        """The player whose yards the league corrects. They tell one edition of a game from another."""
        return match.away.playing("RB")[0].player_id

    def tables(self, league):
        """A season as nflverse would have it now, in rows that the caller may change."""
        played = [match for match in self.official if match.season == league.season]
        state = (tuple(played), tuple(match.week for match in league.matches))
        if self._tables.get(league.season, [None])[0] != state:
            self._tables[league.season] = state, nflverse.tables(league, played)
        tables = self._tables[league.season][1].copy()
        for match in league.matches:
            tables.of("schedule", match.game_id)[0]["stadium"] = ground_of(match)
            if yards := self.corrected_yards[match]:
                self._correct(tables, match, yards)
        for row in tables.rows["injuries"]:
            if row["report_status"] is None:
                self.without_a_status.add((row["season"], row["week"], row["team"], row["gsis_id"]))
            row["report_status"] = self.injury_statuses.get(
                (row["season"], row["week"], row["team"]), row["report_status"]
            )
        return tables

    def _correct(self, tables, match, yards):
        game_id, team = match.game_id, match.away.code
        for row in tables.of("player_stats", game_id) + tables.of("team_stats", game_id):
            if row["team"] == team and row.get("player_id") in (None, self.rusher(match)):
                row["rushing_yards"] += yards
                for points in row.keys() & {"fantasy_points", "fantasy_points_ppr"}:
                    row[points] = round(row[points] + yards / 10, 2)
        run = next(row for row in tables.of("plays", game_id) if (row["posteam"], row["play_type"]) == (team, "run"))
        run["yards_gained"] += yards

    def summary(self, match, at):
        """What ESPN rightly showed at that time."""
        plays = min(int(len(match.snaps) * ((at - match.kickoff) / GAME_LASTS)), len(match.snaps))
        state = (match, match.week, plays if at >= match.kickoff else None)
        if state not in self._summaries:
            self._summaries[state] = espn.summary(match, state[2])
        return self._summaries[state]
