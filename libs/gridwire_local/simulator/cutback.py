"""A real game's final summary, cut back to how it stood after some play."""

import re
from collections import Counter, defaultdict

from gridwire_core.feeds.values import Json, dig
from gridwire_local.simulator.espn import box_categories, status
from gridwire_nfl.espn.names import called
from gridwire_nfl.espn.narrative import SHORT_NAME, what_stood

_NAME = f"({SHORT_NAME})(?:\\. [A-Z]\\w+)?"
_PASS = re.compile(rf"{_NAME} pass (incomplete )?(?:\w+ \w+ )?(?:(?:to|intended for) {_NAME})?")
_RUN = re.compile(rf"{_NAME} (?:up the middle|left|right|scrambles|kneels)")
_PASSES, _RUNS = {"3": False, "24": True, "26": False, "36": False, "67": True}, ("5", "68")
_SUMMED_UP = re.compile(r"(.+?) ([0-9]+) Yd (?:pass from ([^(]+)|Rush|Run)")

Credits = list[tuple[str | None, dict[str, int]]]


class Rewinder:
    def __init__(self, final: Json) -> None:
        self._final = final
        self._drives: list[Json] = final["drives"]["previous"]
        self.length = sum(len(drive.get("plays", ())) for drive in self._drives)

    def summary(self, plays: int | None) -> Json:
        """Before kickoff if `plays` is None, and the final itself from the last play on."""
        if plays is not None and plays >= self.length:
            return self._final
        drives = self._drives_until(plays or 0)
        shown = [play for drive in drives for play in drive["plays"]]
        last = shown[-1] if shown else {"period": {"number": 1}, "clock": {"displayValue": "15:00"}}
        phase = "SCHEDULED" if plays is None else "HALFTIME" if dig(last, "type", "id") == "65" else "IN_PROGRESS"
        header, competition = self._final["header"], self._final["header"]["competitions"][0]
        now = status(phase, dig(last, "period", "number"), dig(last, "clock", "displayValue"))
        sides = [_scored(side, shown) for side in competition["competitors"]]
        return {
            "header": header | {"competitions": [competition | {"status": now, "competitors": sides}]},
            "boxscore": {
                "players": [_running_box(team, shown) for team in dig(self._final, "boxscore", "players") or []]
            },
            "drives": {"previous": drives, **({"current": drives[-1]} if drives else {})},
        }

    def _drives_until(self, left: int) -> list[Json]:
        drives = []
        for drive in self._drives:
            if left > 0 and (plays := drive.get("plays", [])):
                under_way = {name: drive.get(name) for name in ("id", "team", "start")} | {"plays": plays[:left]}
                drives.append(drive if left >= len(plays) else under_way)
                left -= len(plays)
        return drives


def _scored(side: Json, plays: list[Json]) -> Json:
    """From the scoring plays, since other rows' scores sometimes step back."""
    by_quarter: Counter[int] = Counter()
    for play in plays:
        if play.get("scoringPlay"):
            by_quarter[play["period"]["number"]] += play[f"{side['homeAway']}Score"] - by_quarter.total()
    quarters = range(1, plays[-1]["period"]["number"] + 1 if plays else 1)
    scores = {"score": str(by_quarter.total()), "linescores": [{"displayValue": str(by_quarter[q])} for q in quarters]}
    return {name: side[name] for name in ("id", "homeAway", "team")} | scores


def _running_box(team: Json, plays: list[Json]) -> Json:
    """ESPN keeps no history of a box, so passing, rushing and receiving are rebuilt from the plays' text."""
    offense = [category for category in team["statistics"] if category["name"] in ("passing", "rushing", "receiving")]
    athletes = {entry["athlete"]["id"]: entry["athlete"] for category in offense for entry in category["athletes"]}
    names = {at: athlete["displayName"] for at, athlete in athletes.items()}
    lines: dict[str, Counter[str]] = defaultdict(Counter)
    for play in plays:
        if dig(play, "start", "team", "id") == team["team"]["id"]:
            for name, stats in _credits(play):
                if len(found := called(name or "", names)) == 1:
                    lines[found[0]].update(stats)
    categories = box_categories([(athletes[at], line) for at, line in lines.items()])
    return {"team": team["team"], "statistics": categories[:3]}


def _credits(play: Json) -> Credits:
    kind, text, scored = dig(play, "type", "id"), what_stood(play.get("text")), int(bool(play.get("scoringPlay")))
    if scored and (summed_up := _SUMMED_UP.match(text)):
        scorer, yards, passer = summed_up[1], int(summed_up[2]), summed_up[3]
        return _catch(passer, scorer, yards, scored) if passer else _run(scorer, yards, scored)
    gain = re.search(r"for (-?\d+) yards?", text)
    yards = int(gain[1]) if gain else 0
    if kind in _RUNS and (run := _RUN.search(text)):
        return _run(run[1], yards, scored)
    if kind not in _PASSES or not (thrown := _PASS.search(text)):
        return []
    if not _PASSES[kind]:
        return [(thrown[1], {"attempts": 1, "passing_interceptions": int(kind != "3")}), (thrown[3], {"targets": 1})]
    return _catch(thrown[1], thrown[3], yards, scored)


def _run(runner: str, yards: int, scored: int) -> Credits:
    return [(runner, {"carries": 1, "rushing_yards": yards, "rushing_tds": scored})]


def _catch(passer: str, receiver: str | None, yards: int, scored: int) -> Credits:
    return [
        (passer, {"attempts": 1, "completions": 1, "passing_yards": yards, "passing_tds": scored}),
        (receiver, {"targets": 1, "receptions": 1, "receiving_yards": yards, "receiving_tds": scored}),
    ]
