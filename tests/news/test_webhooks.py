import asyncio
import json
import ssl
from functools import partial
from ipaddress import ip_address

import httpx
import pytest
from standardwebhooks import Webhook, WebhookVerificationError

from gridwire_accounts import keys, webhooks
from gridwire_core.clock import utc_now
from gridwire_local.simulator import espn, nflverse
from gridwire_notifier import service
from gridwire_notifier.sender import Sender
from gridwire_schemas import topics
from tests.support.accounts import LOOPBACK, as_operator, new_account, new_webhook
from tests.support.live import FINAL, observe
from tests.support.receivers import HANG, receiving
from tests.support.waiting import eventually
from tests.unit.test_webhook_rules import PUBLIC, attempt


def ids(moments):
    return [moment["moment_id"] if isinstance(moment, dict) else moment.moment_id for moment in moments]


async def settled(world):
    await world.events(topics.LIVE_MOMENTS)
    await world.consumed("notifier", topics.LIVE_MOMENTS)
    await eventually(lambda: world.value("select count(*) = 0 from accounts.deliveries where state = 'pending'"))


async def test_one_command_sends_a_teams_scores_and_the_others_look_after_it(watched, match, receiver):
    await watched.start("notifier")
    team = match.home.code
    options = ("--team", team.lower(), "--kind", "touchdown,field_goal", "--format", "discord", "--json")
    made = json.loads((await watched.command("webhooks", "add", f"{receiver.url}/s3cret", *options)).stdout)
    tested = await watched.command("webhooks", "test", made["id"])
    await observe(watched, espn.summary(match, FINAL))
    await settled(watched)
    listed = await watched.command("webhooks", "list")
    removed = await watched.command("webhooks", "remove", made["id"])

    test, *scores = receiver.received["/s3cret"]
    assert (tested.stdout, removed.stdout) == ("Delivered: HTTP 204.\n", "Removed.\n")
    assert len(scores) == sum(snap.points > 0 and snap.before.offense is match.home for snap in match.snaps) > 0
    for request in scores:
        assert f", {team}: " in Webhook(made["secret"]).verify(request.body, request.headers)["content"]
    with pytest.raises(WebhookVerificationError):
        Webhook(made["secret"]).verify(test.body + b" ", test.headers)
    assert ("delivered  HTTP 204" in listed.stdout, "s3cret" in listed.stdout) == (True, False)
    assert await watched.value("select count(*) from accounts.deliveries") == 0


@pytest.mark.parametrize(
    ("arguments", "said"),
    [
        (["http://10.0.0.1/s3cret"], "GRIDWIRE_WEBHOOK_ALLOWED_NETWORKS"),
        (["http://127.0.0.1/s3cret", "--team", "XYZ"], "there is no team 'XYZ'"),
    ],
)
async def test_a_bad_webhook_is_refused_by_name(world, arguments, said):
    done = await world.command("webhooks", "add", *arguments, webhook_allowed_networks=LOOPBACK)

    assert (done.returncode, said in done.stderr, "s3cret" in done.stderr) == (1, True, False)


async def test_filters_choose_and_a_retraction_follows_its_moment_and_nothing_late_is_pushed(
    watched, today, match, receiver
):
    snap = match.snaps[match.close_call - 1]
    team, runner = snap.before.offense.code, snap.who("carries").player_id
    rival = ({match.away.code, match.home.code} - {team}).pop()
    await watched.start("notifier")
    await observe(watched, espn.summary(match, match.close_call - 1))
    await settled(watched)
    wanted = {
        "/own": {"teams": [team], "kinds": ["touchdown"]},
        "/player": {"player_ids": [runner]},
        "/opponents": {"teams": [rival], "opponents": True},
        "/rival": {"teams": [rival]},
        "/kind": {"kinds": ["final"]},
    }
    for path, filters in wanted.items():
        await new_webhook(watched, receiver.url + path, **filters)

    await observe(watched, espn.summary(today.week(1)[1], FINAL))
    await observe(watched, espn.summary(match, match.close_call, miscalled=True), espn.summary(match, match.close_call))
    await settled(watched)

    got = {path: [one["kind"] for one in receiver.news(path)] for path in wanted}
    both = ["touchdown", "retraction"]
    assert got == {"/own": both, "/player": both, "/opponents": both, "/rival": [], "/kind": []}


async def test_a_failure_is_retried_under_its_id_in_order_and_delays_no_other_webhook(watched, match, receiver):
    failures = iter([500, (302, f"Location: {receiver.url}/elsewhere")])
    receiver.answers = {"/flaky": lambda _: next(failures, 204), "/hanging": lambda _: HANG}
    for path in ("/hanging", "/flaky", "/sound"):
        await new_webhook(watched, receiver.url + path)
    await watched.start("notifier", webhook_timeout_seconds=120)

    await observe(watched, espn.summary(match, FINAL))

    told = ids(await watched.events(topics.LIVE_MOMENTS))
    assert ids(await receiver.until("/sound", len(told))) == told
    await receiver.until("/flaky", len(told))
    assert [one.headers["webhook-id"] for one in receiver.received["/flaky"]] == told[:1] * 2 + told
    assert (len(receiver.received["/hanging"]), receiver.received["/elsewhere"]) == (1, [])
    assert await watched.value("select max(attempts) from accounts.deliveries") == 3


async def test_a_message_that_is_refused_holds_up_no_other_game_and_its_own_only_for_a_time(
    watched, today, match, receiver
):
    other = today.week(1)[1]
    receiver.answers["/"] = lambda one: (
        400 if (one.json["game_id"], one.json["sequence"]) == (match.game_id, 1) else 204
    )
    await new_webhook(watched, receiver.url, kinds=["kickoff", "final"])
    await watched.start("notifier")
    await observe(watched, espn.summary(other), espn.summary(match, FINAL), espn.summary(other, FINAL))

    assert [one["game_id"] for one in await receiver.until("/", 3)].count(other.game_id) == 2
    await watched.sql("update accounts.deliveries set attempts = 5, due_at = now() where state = 'pending'")
    await settled(watched)

    assert await watched.sql("select game_id, kind from accounts.deliveries where state <> 'delivered'") == [
        (match.game_id, "kickoff")
    ]


async def test_after_a_stop_a_games_live_moments_come_before_its_official_one(watched, today, match, receiver):
    await new_webhook(watched, receiver.url)
    await observe(watched, espn.summary(match, FINAL))
    await watched.release(nflverse.tables(today, [match]))
    told = [*await watched.events(topics.LIVE_MOMENTS), *await watched.events(topics.MOMENTS)]

    await watched.start("notifier")

    assert ids(await receiver.until("/", len(told))) == ids(told)


async def test_a_dead_webhook_is_switched_off_with_a_notice_and_a_test_switches_it_on(
    watched, match, receiver, monkeypatch, capfd
):
    monkeypatch.setattr(service, "NOTICE_SECONDS", 0.1)
    receiver.answers = {"/s3cret": lambda _: 503, "/gone": lambda _: 410}
    dead, _ = [await new_webhook(watched, receiver.url + path) for path in receiver.answers]
    await watched.start("notifier", webhook_give_up_seconds=0.5, alarm_webhook_url=f"{receiver.url}/alarms")

    await observe(watched, espn.summary(match, 60))
    await eventually(lambda: len(receiver.received["/alarms"]) == 2)
    await observe(watched, espn.summary(match, FINAL))
    await settled(watched)

    gone, failing = (one.json["text"] for one in receiver.received["/alarms"])
    assert ("410 Gone" in gone, f"{dead.id}" in failing, "HTTP 503" in failing) == (True, True, True)
    assert (len(receiver.received["/gone"]), len(receiver.received["/s3cret"])) == (1, 3)
    assert await watched.sql("select distinct state from accounts.deliveries") == [("dropped",)]
    receiver.answers.clear()
    await as_operator(watched, webhooks.queue_test, None, dead.id, utc_now())
    assert (await receiver.until("/s3cret", 2))[-1]["kind"] == "test"
    assert "s3cret" not in failing + "".join(capfd.readouterr())


async def test_an_accounts_webhook_is_sent_only_while_it_has_a_key_and_its_notice_is_mailed(
    watched, match, mailbox, monkeypatch
):
    monkeypatch.setattr(service, "NOTICE_SECONDS", 0.1)
    account_id, _ = await new_account(watched, "ada@example.org")
    await new_webhook(watched, "https://hooks.test/s3cret", account_id)
    requests = []

    async def resolve(_host):
        return [ip_address(PUBLIC)]

    transport = httpx.MockTransport(lambda request: requests.append(request) or httpx.Response(410))
    sender = Sender(watched.settings(), utc_now, resolve, lambda: transport)
    await watched.start("notifier", serve=partial(service.serve, sender=sender), smtp_url=mailbox.url)

    await as_operator(watched, keys.revoke, account_id)
    await observe(watched, espn.summary(match, 60))
    await settled(watched)
    assert requests == []
    await as_operator(watched, keys.rotate, account_id)
    await observe(watched, espn.summary(match, FINAL))

    ((recipients, letter),) = await eventually(lambda: mailbox.letters)
    assert (recipients, len(requests), "s3cret" in letter.get_content()) == (["ada@example.org"], 1, False)


async def test_a_wait_that_a_fast_clock_set_does_not_outlast_it(watched, match, receiver):
    await new_webhook(watched, receiver.url, kinds=["final"])
    await watched.sql("update accounts.webhooks set (rests_until, on_since) = (now() + '1 day', now() + '1 day')")
    await watched.start("notifier")

    await observe(watched, espn.summary(match, FINAL))

    assert [one["kind"] for one in await receiver.until("/", 1)] == ["final"]


async def test_a_certificate_is_checked_against_the_name_and_not_the_address(world, tmp_path, monkeypatch):
    key, certificate = tmp_path / "key.pem", tmp_path / "certificate.pem"
    making = await asyncio.create_subprocess_exec(
        *("openssl", "req", "-x509", "-newkey", "ec", "-pkeyopt", "ec_paramgen_curve:prime256v1", "-nodes"),
        *("-subj", "/CN=hooks", "-addext", "subjectAltName=DNS:hooks.test", "-keyout", key, "-out", certificate),
    )
    assert await making.wait() == 0
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    tls = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    tls.load_cert_chain(certificate, key)

    async def resolve(_host):
        return [ip_address("127.0.0.1")]

    sender = Sender(world.settings(webhook_allowed_networks=LOOPBACK), utc_now, resolve)
    async with receiving(tls) as receiver:
        outcomes = [await sender.send(attempt(f"https://{name}.test:{receiver.port}/")) for name in ("hooks", "other")]

    assert [one.words for one in outcomes] == ["HTTP 204", "its certificate could not be verified"]
