"""Playing a game. Each play records what its players earned, so lines and scores are sums of plays."""

import random
from collections import Counter
from dataclasses import dataclass, field, replace

from gridwire_local.simulator.clubs import Athlete, Club
from gridwire_nfl.field_goals import field_goal_stats

QUARTER_SECONDS, OVERTIME_SECONDS = 900, 600


@dataclass(frozen=True)
class Spot:
    """Where things stand between plays."""

    offense: Club
    drive: int = 1
    qtr: int = 1
    seconds_left: int = QUARTER_SECONDS
    down: int = 1
    ydstogo: int = 10
    yardline_100: int = 70
    away_score: int = 0
    home_score: int = 0

    @property
    def clock(self) -> str:
        return f"{self.seconds_left // 60:02}:{self.seconds_left % 60:02}"


@dataclass
class Snap:
    play_id: int
    before: Spot
    after: Spot
    kind: str = ""
    """`run`, `pass`, `incomplete`, `sack`, `interception`, `punt`, `field_goal` or `missed`."""
    text: str = ""
    yards: int = 0
    points: int = 0
    drive_result: str | None = None
    earned: dict[Athlete, Counter[str]] = field(default_factory=dict)

    def credit(self, athlete: Athlete, **stats: int) -> None:
        self.earned.setdefault(athlete, Counter()).update(stats)

    def who(self, *stats: str) -> Athlete | None:
        """The one who earned any of these."""
        return next((athlete for athlete, earned in self.earned.items() if any(earned[stat] for stat in stats)), None)


def play_game(away: Club, home: Club, seed: str) -> list[Snap]:
    chance, spot = random.Random(seed), Spot(away)
    snaps: list[Snap] = []
    while True:
        snap = Snap(40 + 23 * len(snaps), spot, spot)
        defense = home if spot.offense is away else away
        (_kick if spot.down == 4 and not (spot.ydstogo == 1 and chance.random() < 0.5) else _scrimmage)(
            snap, defense, chance
        )
        snap.after = spot = _advance(snap, defense, home, chance)
        snaps.append(snap)
        decided = spot.away_score != spot.home_score
        if (spot.qtr == 4 and not spot.seconds_left and decided) or (
            spot.qtr == 5 and (decided or not spot.seconds_left)
        ):
            snap.drive_result = snap.drive_result or "End of half"
            return snaps
        if not spot.seconds_left:
            spot = _next_quarter(snap, home if spot.qtr == 2 else away)


def _scrimmage(snap: Snap, defense: Club, chance: random.Random) -> None:
    offense, to_go, roll = snap.before.offense, snap.before.yardline_100, chance.random()
    (passer,), target = offense.playing("QB"), chance.choice(offense.playing("WR", "WR", "TE", "RB"))
    defender = chance.choice(defense.playing("DE", "LB", "CB", "S"))
    if roll < 0.42:
        runner = chance.choice([*offense.playing("RB") * 3, passer])
        snap.kind, snap.yards = "run", max(min(int(chance.expovariate(1 / 5.5)) - 1, to_go), to_go - 99)
        snap.text = f"{runner} runs for {snap.yards} yards"
        snap.credit(runner, carries=1, rushing_yards=snap.yards, rushing_tds=snap.yards == to_go)
    elif roll < 0.78:
        snap.kind, snap.yards = "pass", min(int(chance.expovariate(1 / 9)) + 3, to_go)
        snap.text = f"{passer} pass to {target} for {snap.yards} yards"
        snap.credit(passer, completions=1, attempts=1, passing_yards=snap.yards, passing_tds=snap.yards == to_go)
        snap.credit(target, targets=1, receptions=1, receiving_yards=snap.yards, receiving_tds=snap.yards == to_go)
    elif roll < 0.815:
        snap.kind, snap.yards = "sack", -min(chance.randint(3, 9), 99 - to_go)
        snap.text = f"{passer} sacked for {snap.yards} yards"
        snap.credit(passer, sacks_suffered=1, sack_yards_lost=snap.yards)
        snap.credit(defender, def_sacks=1)
    else:
        caught = roll > 0.985
        snap.kind, snap.drive_result = ("interception", "Turnover") if caught else ("incomplete", None)
        snap.text = f"{passer} pass for {target} " + (f"INTERCEPTED by {defender}." if caught else "is incomplete.")
        snap.credit(passer, attempts=1, passing_interceptions=caught)
        snap.credit(target, targets=1)
        snap.credit(defender, def_interceptions=caught, def_pass_defended=roll > 0.94)
        return
    if snap.yards == to_go:
        (kicker,), good = offense.playing("K"), chance.random() < 0.95
        snap.points, snap.drive_result = 6 + good, "Touchdown"
        snap.text += f", TOUCHDOWN. {kicker} extra point is {'good' if good else 'no good'}."
        snap.credit(kicker, pat_att=1, pat_made=good)
    else:
        snap.text += f" ({defender})."
        snap.credit(defender, def_tackles_solo=1)


def _kick(snap: Snap, _defense: Club, chance: random.Random) -> None:
    offense, to_go = snap.before.offense, snap.before.yardline_100
    if to_go <= 38:
        (kicker,), distance = offense.playing("K"), to_go + 18
        good = chance.random() < 1.2 - distance / 100
        snap.kind, snap.points, snap.drive_result = (
            ("field_goal", 3, "Field goal") if good else ("missed", 0, "Missed field goal")
        )
        snap.text = f"{kicker} {distance} yard field goal is {'GOOD' if good else 'no good'}."
        snap.credit(kicker, fg_att=1, fg_made=good, fg_long=distance * good)
        snap.credit(kicker, **field_goal_stats(distance, "made" if good else "missed"))
    else:
        (punter,), snap.yards = offense.playing("P"), min(chance.randint(35, 55), to_go - 5)
        snap.kind, snap.drive_result, snap.text = "punt", "Punt", f"{punter} punts {snap.yards} yards."
        snap.credit(punter, pt_att=1, pt_yards=snap.yards, pt_long=snap.yards, pt_inside_20=to_go - snap.yards < 20)


def _advance(snap: Snap, defense: Club, home: Club, chance: random.Random) -> Spot:
    spot, at_home = snap.before, snap.before.offense is home
    spot = replace(
        spot,
        seconds_left=max(
            spot.seconds_left - (chance.randint(22, 40) if snap.kind in ("run", "pass", "sack") else 7), 0
        ),
        yardline_100=spot.yardline_100 - snap.yards,
        home_score=spot.home_score + snap.points * at_home,
        away_score=spot.away_score + snap.points * (not at_home),
    )
    if snap.drive_result is None:
        if snap.yards >= spot.ydstogo:
            return replace(spot, down=1, ydstogo=min(10, spot.yardline_100))
        if spot.down < 4:
            return replace(spot, down=spot.down + 1, ydstogo=spot.ydstogo - snap.yards)
        snap.drive_result = "Turnover on downs"
    to_go = 70 if snap.points else 100 - spot.yardline_100
    return replace(spot, offense=defense, drive=spot.drive + 1, down=1, ydstogo=min(10, to_go), yardline_100=to_go)


def _next_quarter(last: Snap, receiver: Club) -> Spot:
    spot = replace(
        last.after, qtr=last.after.qtr + 1, seconds_left=QUARTER_SECONDS if last.after.qtr < 4 else OVERTIME_SECONDS
    )
    if spot.qtr in (2, 4):
        return spot
    last.drive_result = last.drive_result or "End of half"
    return replace(spot, offense=receiver, drive=last.before.drive + 1, down=1, ydstogo=10, yardline_100=70)


def as_touchdown(snap: Snap, home: Club) -> Snap:
    """A run as it is first ruled, before a review finds that the runner was down."""
    runner, to_go, at_home = snap.who("carries"), snap.before.yardline_100, snap.before.offense is home
    assert runner is not None
    home_score, away_score = snap.after.home_score + 6 * at_home, snap.after.away_score + 6 * (not at_home)
    after = replace(snap.after, home_score=home_score, away_score=away_score)
    ruled = Snap(snap.play_id, snap.before, after, "run", yards=to_go, points=6)
    ruled.text, ruled.drive_result = f"{runner} runs for {to_go} yards, TOUCHDOWN.", "Touchdown"
    ruled.credit(runner, carries=1, rushing_yards=to_go, rushing_tds=1)
    return ruled


def add_up(lines: list[Counter[str]]) -> Counter[str]:
    total: Counter[str] = Counter()
    for stats in lines:
        for stat, amount in stats.items():
            total[stat] = max(total[stat], amount) if stat.endswith("_long") else total[stat] + amount
    return total


def lines_of(snaps: list[Snap]) -> dict[Athlete, Counter[str]]:
    by_athlete: dict[Athlete, list[Counter[str]]] = {}
    for snap in snaps:
        for athlete, stats in snap.earned.items():
            by_athlete.setdefault(athlete, []).append(stats)
    return {athlete: add_up(lines) for athlete, lines in by_athlete.items()}
