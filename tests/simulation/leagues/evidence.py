"""ESPN's finals in the two leagues, taken from the records that the publisher has consumed."""

import json
from datetime import datetime

from tests.simulation.checks import evidence


class Evidence(evidence.Evidence):
    def _read(self, record):
        # MLB's snapshots are the league's own, and so no second word.
        if record.headers["ce_type"] not in ("gridwire.nba.snapshot", "gridwire.league.final"):
            return None
        event = json.loads(record.value)
        state = event["state"]
        if state["status"] != "final":
            return None
        score = state["away_score"], state["home_score"]
        return "_finals", state["game_id"], datetime.fromisoformat(event["observed_at"]), score
