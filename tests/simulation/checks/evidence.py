"""What Gridwire has been told about each score, taken from the records that its services have consumed."""

import copy
import json
from collections import defaultdict
from dataclasses import dataclass
from datetime import datetime, timedelta

# The manual: what is dated in the future is refused.
_FUTURE = timedelta(minutes=4)


@dataclass
class Claim:
    dated: datetime
    score: tuple | None
    """ESPN's is that of the true away team and the true home team."""
    doubtful: bool = False
    """It was read by a wrong clock, which may have refused it or put it above a later one."""
    committed_at: float | None = None
    fresh_at: float | None = None
    """When it was fetched, if a wrong clock had only just dated it. It is then later than its date says."""


class Evidence:
    def __init__(self, loop, truth, deployment):
        self._loop = loop
        self._truth = truth
        self._deployment = deployment
        self.reviews = []
        """An event's id and the score that an operator has vouched for, or None for accepting its failed checks."""
        self._finals = defaultdict(dict)
        """By match, and then by the id of the record."""
        self._listings = defaultdict(dict)
        """By season, and then by the id of the record. A claim's score is here each game id's."""
        self._claims_in = {}

    def fetched(self, service, records):
        for record in records:
            record_id = record.headers["ce_id"]
            if record_id not in self._claims_in:
                self._claims_in[record_id] = self._read(record)
            if found := self._claims_in[record_id]:
                book, key, dated, score = found
                claim = getattr(self, book)[key].setdefault(record_id, Claim(dated, score))
                if claim.committed_at is None:
                    claim.doubtful |= self._has_a_wrong_clock(service) or dated > self._loop.true_time() + _FUTURE
                    is_fresh = abs(dated - self._deployment.clock_of("live_status")) < _FUTURE
                    if book == "_finals" and claim.doubtful and is_fresh and claim.fresh_at is None:
                        claim.fresh_at = self._loop.time()

    def committed(self, service, records):
        for record in records:
            if found := self._claims_in.get(record.headers["ce_id"]):
                claim = getattr(self, found[0])[found[1]][record.headers["ce_id"]]
                if claim.committed_at is None:
                    claim.doubtful |= self._has_a_wrong_clock(service)
                    claim.committed_at = self._loop.time()

    def _has_a_wrong_clock(self, service):
        errors = self._deployment.clock_errors.items()
        return any(abs(error) > _FUTURE for name, error in errors if name.startswith((service, "database")))

    def _read(self, record):
        kind = record.headers["ce_type"]
        if kind in ("gridwire.live.snapshot", "gridwire.live.final"):
            event = json.loads(record.value)
            state = event["state"]
            if state["status"] == "final" and None not in (score := (state.get("away_score"), state.get("home_score"))):
                (match,) = (one for one in self._truth.matches if one.espn_id == state["espn_id"])
                score = score if state["home_team"] == match.home.code else score[::-1]
                return "_finals", state["espn_id"], datetime.fromisoformat(event["observed_at"]), score
        elif kind == "gridwire.observation" and record.key.startswith("nflverse"):
            event = json.loads(record.value)
            scores = {game["game_id"]: (game["away_score"], game["home_score"]) for game in event["games"]}
            return "_listings", event["season"], datetime.fromisoformat(event["as_of"]), scores
        return None

    def for_backup(self):
        return copy.deepcopy((self._finals, self._listings, self.reviews))

    def go_back_to(self, backed_up):
        """What was in hand at the backup may be in it or not."""
        self._finals, self._listings, self.reviews = copy.deepcopy(backed_up)

    def was_reviewed(self, match, score):
        return (match.espn_id, score) in self.reviews

    def may_hold_another_final(self, match, score):
        """Whether ESPN's last word, as far as Gridwire has heard it, may be another score."""
        heard = [one.score for one in self._finals[match.espn_id].values()]
        return any(one != score for one in self.finals_standing(match, self._loop.time()) or heard)

    def finals_standing(self, match, before):
        return _may_stand(self._finals[match.espn_id].values(), before)

    def against(self, match, game, before):
        """What contradicts a stored result, of all that was committed before that time."""
        if self.was_reviewed(match, game.content.score):
            return None
        return self.final_against(match, game, before) or self._schedule_against(match, game, before)

    def final_against(self, match, game, before):
        swapped = match.home.code == game.away_team or match.away.code == game.home_team
        ours = game.content.score[:: -1 if swapped else 1]
        standing = self.finals_standing(match, before)
        if standing and ours not in standing and not self.was_reviewed(match, ours):
            return f"ESPN's final is {standing[0]}"
        return None

    def _schedule_against(self, match, game, before):
        listed = [
            scores.get(game.game_id, (None,)) for scores in _may_stand(self._listings[match.season].values(), before)
        ]
        if listed and all(None not in score and score != game.content.score for score in listed):
            return f"the schedule says {listed[0]}"
        return None


def _may_stand(claims, before):
    """The scores of the newest claim that is surely stored, and of any that may have replaced it."""
    sure = [claim for claim in claims if not claim.doubtful and (claim.committed_at or before) < before]
    if not sure:
        return []
    newest = max(sure, key=lambda claim: claim.dated)
    later = (one for one in claims if one.dated >= newest.dated or (one.fresh_at or 0) > newest.committed_at)
    return [newest.score, *(claim.score for claim in later)]
