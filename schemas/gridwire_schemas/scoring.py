"""Fantasy scoring: the presets, a league's own rules, and the points that they give. It is pure."""

from collections.abc import Collection, Mapping
from difflib import get_close_matches
from itertools import pairwise
from typing import Annotated, ClassVar, Literal, Self

from pydantic import ConfigDict, Field, model_validator

from gridwire_schemas.base import Model
from gridwire_schemas.games import Game
from gridwire_schemas.stats import STANDARD_SCORING, PlayerLine, Stats, TeamStats

Preset = Literal["standard", "half_ppr", "ppr"]
Points = Annotated[float, Field(ge=-1000, le=1000, strict=True)]
Amount = Annotated[float, Field(strict=True)]
Figures = Mapping[str, float | None]
"""A player's or a defense's stats, by name. Null is unknown."""
Position = Annotated[str, Field(pattern="^[A-Z]{1,3}$")]

_MOST_STEPS = 100
_NOT_DEFENDERS = frozenset({"QB", "RB", "HB", "FB", "WR", "TE", "OL", "T", "OT", "G", "OG", "C", "K", "P", "LS"})


class DefenseStats(Model):
    """What a team's defense and special teams did in a game. Unknown is null."""

    sacks: float | None = None
    """Those that the other team suffered, so a sack that no defender is credited with counts."""
    interceptions: int | None = None
    fumble_recoveries: int | None = None
    fumbles_forced: int | None = None
    tackles_for_loss: int | None = None
    safeties: int | None = None
    blocked_kicks: int | None = None
    """Field goals, extra points and punts."""
    defensive_tds: int | None = None
    """Returns of interceptions, and of the other team's fumbles."""
    special_teams_tds: int | None = None
    return_yards: int | None = None
    """On kickoffs and punts."""
    yards_allowed: int | None = None
    """Passing and rushing, less sacks."""
    points_allowed: int | None = None
    """The other team's score, less 6 for each of its `defensive_tds` and 2 for each of its safeties."""
    opponent_score: int | None = None


class _Rule(Model):
    """A rule that is misspelt must not score as if it were absent."""

    model_config = ConfigDict(extra="forbid")


class Bonus(_Rule):
    """Points for reaching an amount. Several on one stat add up, unless `below` parts them."""

    stat: str
    at_least: Amount
    below: Amount | None = None
    points: Points

    @model_validator(mode="after")
    def _can_be_earned(self) -> Self:
        if self.below is not None and self.below <= self.at_least:
            raise ValueError(f"nothing is at least {self.at_least:g} and below {self.below:g}")
        return self


class Tier(_Rule):
    """Points for an amount up to and including `up_to`. The last tier has none, and takes the rest."""

    up_to: Amount | None = None
    points: Points


class _Table(_Rule):
    STATS: ClassVar[Collection[str]]

    weights: dict[str, Points] = Field(default_factory=dict)
    """Points for each one of a stat."""
    bonuses: list[Bonus] = Field(default_factory=list, max_length=_MOST_STEPS)
    tiers: dict[str, Annotated[list[Tier], Field(max_length=_MOST_STEPS)]] = Field(default_factory=dict)
    """For each stat, in rising order. An empty list takes a preset's away."""

    @model_validator(mode="after")
    def _is_sound(self) -> Self:
        for stat in (*self.weights, *(bonus.stat for bonus in self.bonuses), *self.tiers):
            if stat not in self.STATS:
                near = get_close_matches(stat[:60], self.STATS, n=1)
                raise ValueError(f"there is no stat {stat[:60]!r}" + (f". The nearest is {near[0]}" if near else ""))
        for stat, tiers in self.tiers.items():
            limits = [tier.up_to for tier in tiers[:-1] if tier.up_to is not None]
            if tiers and (len(limits) < len(tiers) - 1 or tiers[-1].up_to is not None):
                raise ValueError(f"each tier of {stat} needs an up_to, but for the last, which takes the rest")
            if any(lower >= higher for lower, higher in pairwise(limits)):
                raise ValueError(f"the tiers of {stat} must rise")
        return self

    def laid_over(self, base: Self) -> Self:
        merged = {
            "weights": base.weights | self.weights,
            "bonuses": [*base.bonuses, *self.bonuses],
            "tiers": base.tiers | self.tiers,
        }
        return self.model_copy(update=merged)


class PlayerRules(_Table):
    """For players. The stats are a line's, and `solo_tackles`."""

    STATS: ClassVar[Collection[str]] = frozenset({*Stats.model_fields, "solo_tackles"})


class DefenseRules(_Table):
    """For a team's defense and special teams. The stats are those of `DefenseStats`."""

    STATS: ClassVar[Collection[str]] = frozenset(DefenseStats.model_fields)


class Rules(_Rule):
    """A league's scoring."""

    preset: Preset | None = None
    """What the rest is laid over. Without one, only the rules that are given count."""
    players: PlayerRules = Field(default_factory=PlayerRules)
    positions: dict[Position, PlayerRules] = Field(default_factory=dict, max_length=_MOST_STEPS)
    """Laid over `players` for those of one position, such as `TE`."""
    defenses: DefenseRules = Field(default_factory=DefenseRules)


class Scored(Model):
    """A player's or a defense's points."""

    points: float
    """From the stats that are known, to the hundredth."""
    by_stat: dict[str, float]
    """What each stat gave, where that is not zero."""
    unknown: list[str]
    """The stats that the rules count, and that are not known."""


_PER_CATCH: dict[Preset, float] = {"standard": 0.0, "half_ppr": 0.5, "ppr": 1.0}
_KICKING = {
    **dict.fromkeys(("fg_made_0_19", "fg_made_20_29", "fg_made_30_39"), 3.0),
    "fg_made_40_49": 4.0,
    **dict.fromkeys(("fg_made_50_59", "fg_made_60_"), 5.0),
    **dict.fromkeys(("fg_missed", "fg_blocked"), -1.0),
    "pat_made": 1.0,
}
_DEFENDING = {
    "sacks": 1.0,
    **dict.fromkeys(("interceptions", "fumble_recoveries", "safeties", "blocked_kicks"), 2.0),
    **dict.fromkeys(("defensive_tds", "special_teams_tds"), 6.0),
}
_BY_POINTS_ALLOWED = {0: 10, 6: 7, 13: 4, 20: 1, 27: 0, 34: -1, None: -4}


class Scorer:
    """Scores by a preset's name, or by a league's rules."""

    def __init__(self, rules: Rules | Preset) -> None:
        rules = rules if isinstance(rules, Rules) else Rules(preset=rules)
        players, defenses = rules.players, rules.defenses
        if rules.preset:
            weights = STANDARD_SCORING | _KICKING | {"receptions": _PER_CATCH[rules.preset]}
            tiers = [Tier(up_to=most, points=points) for most, points in _BY_POINTS_ALLOWED.items()]
            players = players.laid_over(PlayerRules(weights=weights))
            defenses = defenses.laid_over(DefenseRules(weights=_DEFENDING, tiers={"points_allowed": tiers}))
        self._players, self._defenses = players, defenses
        self._positions = {position: own.laid_over(players) for position, own in rules.positions.items()}

    def player(self, line: PlayerLine) -> Scored:
        """Of a line, official or live."""
        figures = vars(line) | {"solo_tackles": _less(line.def_tackles_combined, line.def_tackle_assists)}
        # A line has no longest kick where it has no kick.
        figures |= {long: 0 for long, count in (("fg_long", line.fg_made), ("pt_long", line.pt_att)) if count == 0}
        return _scored(self._positions.get(line.position or "", self._players), figures)

    def defense(self, stats: DefenseStats) -> Scored:
        """Of what `defense_stats` gives."""
        return _scored(self._defenses, vars(stats))


def _scored(table: _Table, figures: Figures) -> Scored:
    earned: dict[str, float] = {}
    unknown: set[str] = set()

    def known(stat: str) -> float | None:
        if figures[stat] is None:
            unknown.add(stat)
        return figures[stat]

    for stat, worth in table.weights.items():
        if worth and (amount := known(stat)):
            earned[stat] = worth * amount
    for bonus in table.bonuses:
        amount = known(bonus.stat)
        if amount is not None and bonus.at_least <= amount and (bonus.below is None or amount < bonus.below):
            earned[bonus.stat] = earned.get(bonus.stat, 0) + bonus.points
    for stat, tiers in table.tiers.items():
        if tiers and (amount := known(stat)) is not None:
            tier = next(tier for tier in tiers if tier.up_to is None or amount <= tier.up_to)
            earned[stat] = earned.get(stat, 0) + tier.points
    by_stat = {stat: round(points, 4) for stat, points in earned.items() if points}
    # Adding zero turns -0.0 into 0.0.
    return Scored(points=round(sum(earned.values()), 2) + 0.0, by_stat=by_stat, unknown=sorted(unknown))


def defense_stats(game: Game, team: str) -> DefenseStats:
    """Of one of the game's two teams."""
    if team not in (game.home.team, game.away.team):
        raise ValueError(f"{team} does not play in {game.game_id}")
    side, opponent = (game.home, game.away) if team == game.home.team else (game.away, game.home)
    ours, theirs = side.stats or TeamStats(), opponent.stats or TeamStats()
    defensive_tds, special_teams_tds = _touchdowns(game, team, ours)
    (their_tds, _), their_safeties = _touchdowns(game, opponent.team, theirs), theirs.def_safeties
    not_ours = None if their_tds is None or their_safeties is None else 6 * their_tds + 2 * their_safeties
    # Upstream has written a sack's yards with either sign.
    sack_yards = theirs.sack_yards_lost and abs(theirs.sack_yards_lost)
    return DefenseStats(
        sacks=theirs.sacks_suffered,
        interceptions=ours.def_interceptions,
        fumble_recoveries=ours.fumble_recovery_opp,
        fumbles_forced=ours.def_fumbles_forced,
        tackles_for_loss=ours.def_tackles_for_loss,
        safeties=ours.def_safeties,
        blocked_kicks=_sum(theirs.fg_blocked, theirs.pat_blocked, theirs.pt_blocked),
        defensive_tds=defensive_tds,
        special_teams_tds=special_teams_tds,
        return_yards=_sum(ours.kickoff_return_yards, ours.punt_return_yards),
        yards_allowed=_less(_sum(theirs.passing_yards, theirs.rushing_yards), sack_yards),
        points_allowed=_less(opponent.score, not_ours),
        opponent_score=opponent.score,
    )


def _touchdowns(game: Game, team: str, totals: TeamStats) -> tuple[int | None, int | None]:
    """The defense's and the special teams'. A team's fumble touchdowns are also its offense's, so each is placed."""
    scorers = [line for line in game.players if line.team == team and line.fumble_recovery_tds]
    units = [_unit_of(game, line) for line in scorers for _ in range(line.fumble_recovery_tds or 0)]
    if None in units or len(units) != totals.fumble_recovery_tds:
        return None, totals.special_teams_tds
    return _sum(totals.def_tds, units.count("defense")), _sum(totals.special_teams_tds, units.count("special"))


def _unit_of(game: Game, scorer: PlayerLine) -> Literal["offense", "defense", "special"] | None:
    """A defender may score with a teammate's recovery, and a receiver may cover a punt."""
    if scorer.position is not None and scorer.position not in _NOT_DEFENDERS:
        return "defense"
    if not scorer.fumble_recovery_opp:
        return None if scorer.fumble_recovery_opp is None else "offense"
    if scorer.position is None:
        return "defense"
    # The offense gets the other team's fumble only from a defender who had just taken the ball.
    fumblers = [line for line in game.players if line.team != scorer.team and line.fumbles_lost_total]
    return "offense" if any(line.def_interceptions or line.fumble_recovery_opp for line in fumblers) else "special"


def _sum(*amounts: int | None) -> int | None:
    return None if None in amounts else sum(filter(None, amounts))


def _less(amount: int | None, taken: int | None) -> int | None:
    return None if amount is None or taken is None else amount - taken
