"""ESPN's mistakes."""

import copy
from datetime import timedelta

from gridwire_local.simulator import espn
from gridwire_local.simulator.feeds import Reply
from tests.simulation.faults.shot import fault
from tests.simulation.truth import GAME_LASTS
from tests.simulation.upstream import Lie
from tests.support.live import competition, with_home_score, with_status


def _recent_game(world, shot):
    now = world.loop.true_time()
    match = shot.pick(
        one for one in world.truth.matches if -timedelta(minutes=1) < now - one.kickoff < timedelta(days=5)
    )
    shot.detail = match.game_id
    return match


def _about_a_game(world, shot, match, tell):
    lie = Lie(lambda shown, summary: tell(summary) if shown is match else summary, shot.matters)
    shot.while_it_lasts(world.upstream.in_summaries, lie)


def _with_own_header(summary):
    return summary | {"header": copy.deepcopy(summary["header"])}


def _earlier(world, match, shot):
    """A moment a little before now, or before the end of a game that is over."""
    end = min(world.loop.true_time(), match.kickoff + GAME_LASTS)
    return end - timedelta(seconds=shot.pick((10, 60, 300)))


@fault(3)
def espn_flaps(world, shot):
    """Some answers come from a cache."""
    match = _recent_game(world, shot)
    cached = world.truth.summary(match, _earlier(world, match, shot))
    _about_a_game(world, shot, match, lambda summary: shot.pick((cached, summary)))


@fault(3)
def espn_lags(world, shot):
    match = _recent_game(world, shot)
    behind = world.loop.true_time() - _earlier(world, match, shot)
    _about_a_game(world, shot, match, lambda _: world.truth.summary(match, world.loop.true_time() - behind))


@fault(2)
def espn_shows_an_overturned_touchdown(world, shot):
    match = _recent_game(world, shot)
    miscalled = espn.summary(match, match.close_call, miscalled=True)
    _about_a_game(world, shot, match, lambda _: miscalled)


@fault(3)
def espn_disagrees(world, shot):
    def tell(summary):
        if not competition(summary)["status"]["type"]["completed"]:
            return summary
        return with_home_score(_with_own_header(summary), str(int(competition(summary)["competitors"][0]["score"]) + 3))

    _about_a_game(world, shot, _recent_game(world, shot), tell)


@fault(2)
def espn_gives_a_wrong_status(world, shot):
    match, status = _recent_game(world, shot), shot.pick(("FINAL", "POSTPONED", "CANCELED", "DELAYED", "NEW_WORD"))
    shot.detail += f" {status}"
    _about_a_game(world, shot, match, lambda summary: with_status(_with_own_header(summary), status))


@fault(3)
def espn_goes_silent(world, shot):
    place = shot.pick(("/espn", "/espn/summary"))
    reply = shot.pick((Reply(503), Reply(403), Reply(200, b"<html>"), Reply(200, b'{"events": []}')))
    shot.detail = f"{place} {reply.status} {reply.body.decode()}"
    shot.while_it_lasts(world.upstream.in_replies, Lie(lambda target: target.startswith(place) and reply, shot.matters))


@fault(1)
def espn_reverses_the_sides(world, shot):
    def tell(summary):
        summary = _with_own_header(summary)
        for side in competition(summary)["competitors"]:
            side["homeAway"] = "away" if side["homeAway"] == "home" else "home"
        return summary

    _about_a_game(world, shot, _recent_game(world, shot), tell)
