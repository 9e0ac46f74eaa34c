"""A game's figures in one shape, whether they come from the tables, an event or the truth."""

from dataclasses import dataclass

STATS = (
    *("rushing_yards", "passing_yards", "receptions", "targets", "def_tackles_solo", "pt_yards"),
    *("rushing_tds", "receiving_tds", "pat_made", "fg_made"),
)
PLAY_COLUMNS = ("description", "down", "yardline_100", "home_wp", "yards_gained")


@dataclass(frozen=True)
class Content:
    score: tuple
    """The away team's and the home team's."""
    players: dict
    """Each player's team, and then his STATS."""
    teams: dict
    plays: tuple
    """How many there are, how many have each of the PLAY_COLUMNS, their yards, and the score that they reach."""
    drives: int

    @classmethod
    def of_event(cls, game):
        sides = (game["away"], game["home"])
        return cls(
            tuple(side["score"] for side in sides),
            {line["player_id"]: [line["team"], *map(line.get, STATS)] for line in game["players"]},
            {side["team"]: [*map(side["stats"].get, STATS)] for side in sides if side["stats"]},
            _outline(game["plays"]),
            len(game["drives"]),
        )

    @classmethod
    def of_truth(cls, tables, game_id):
        (row,) = tables.of("schedule", game_id)
        return cls(
            (row["away_score"], row["home_score"]),
            {line["player_id"]: [line["team"], *map(line.get, STATS)] for line in tables.of("player_stats", game_id)},
            {line["team"]: [*map(line.get, STATS)] for line in tables.of("team_stats", game_id)},
            _outline([play | {"description": play["desc"]} for play in tables.of("plays", game_id)]),
            len({play["fixed_drive"] for play in tables.of("plays", game_id)}),
        )

    def difference_from(self, other):
        """The first, in words."""
        for part in ("players", "teams"):
            ours, theirs = getattr(self, part), getattr(other, part)
            for key in sorted(ours | theirs):
                if ours.get(key) != theirs.get(key):
                    return f"{key} has {ours.get(key)} against {theirs.get(key)}"
        if self.drives != other.drives:
            return f"there are {self.drives} drives against {other.drives}"
        return f"the score and plays are {self.score} {self.plays} against {other.score} {other.plays}"


def _outline(plays):
    def given(column):
        return [play[column] for play in plays if play.get(column) is not None]

    reached = (max(given(f"total_{side}_score"), default=None) for side in ("away", "home"))
    return len(plays), *(len(given(column)) for column in PLAY_COLUMNS), sum(given("yards_gained")), *reached


_STATS = ", ".join(STATS)
CONTENT_COLUMNS = f"""
    (select coalesce(json_object_agg(player_id, json_build_array(team, {_STATS})), '{{}}')
        from nfl.player_game_stats s where s.game_id = g.game_id) as players,
    (select coalesce(json_object_agg(team, json_build_array({_STATS})), '{{}}')
        from nfl.team_game_stats s where s.game_id = g.game_id) as teams,
    (select json_build_array(count(*), {", ".join(f"count({column})" for column in PLAY_COLUMNS)},
            coalesce(sum(yards_gained), 0), max(total_away_score), max(total_home_score))
        from nfl.plays p where p.game_id = g.game_id) as plays,
    (select count(*) from nfl.drives d where d.game_id = g.game_id) as drives
"""
