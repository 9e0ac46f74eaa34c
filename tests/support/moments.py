"""Games as the rules of moments are given them."""

from gridwire_nfl.espn.summary import decode_summary
from gridwire_nfl.parts import Parts
from gridwire_schemas.games import Game, Side, Slot


def live_game(body):
    summary = decode_summary(body)
    state = summary.state
    game = Game(
        **state.model_dump(include={*Slot.model_fields, "status", "overtime", "situation"}),
        away=Side(team=state.away_team, score=state.away_score, periods=state.away_periods),
        home=Side(team=state.home_team, score=state.home_score, periods=state.home_periods),
        basis="live",
        as_of=state.starts_at,
    )
    return Parts.of(summary).added_to(game)
