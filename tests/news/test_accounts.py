import asyncio
import json
import re

import asyncpg
import pytest

from gridwire_accounts import accounts, keys
from gridwire_core.settings import BadSettings
from gridwire_gateway.app import routed_app
from gridwire_schemas.topics import TOPICS
from tests.support.accounts import as_operator, bearer, new_account

ADA, GRACE = "ada@example.org", "grace@example.org"
HOOK = {"url": "https://hooks.test/s3cret", "teams": ["lar"], "kinds": ["touchdown"]}
STREAM = {"Accept": "text/event-stream"}


@pytest.fixture
async def keyed(world, mailbox):
    world.values |= {"access": "keys", "smtp_url": mailbox.url}
    await world.start("gateway")
    return world


async def status(world, path="/v1/teams", key=None, method="GET", **more):
    return (await world.http.request(method, path, headers=key, **more)).status_code


async def token_on(world, path):
    return re.search('name="token" value="(.*?)"', (await world.http.get(path)).text)[1]


async def sign_in(world, key, wanted="/", **headers):
    form = {"token": await token_on(world, "/account/sign-in"), "key": key["Authorization"][7:], "next": wanted}
    return await world.http.post("/account/sign-in", data=form, headers=headers)


async def all_tables(world):
    """Every row of the database, as text."""
    names = await world.sql(
        "select format('%I.%I', schemaname, tablename) from pg_tables where schemaname !~ '^(pg_|information)'"
    )
    return {name: str(await world.sql(f"select t::text from {name} t")) for (name,) in names}


async def test_with_keys_every_route_and_page_needs_one_but_for_the_way_in(keyed):
    _, key = await new_account(keyed, ADA)
    paths = routed_app().openapi()["paths"]

    refused = {await status(keyed, path, None, method) for path, methods in paths.items() for method in methods}
    page = await keyed.http.get("/standings?season=2025")

    assert refused == {401}
    assert (page.status_code, page.headers["location"]) == (303, "/account/sign-in?next=/standings%3Fseason%3D2025")
    assert [await status(keyed, path) for path in ("/privacy", "/account/sign-in", "/static/icon.svg")] == [200] * 3
    assert await status(keyed, "/static/%2e%2e/v1/teams") == 404
    wrong = (bearer("gw_" + "0" * 48), {"Authorization": key["Authorization"].replace("Bearer", "Basic")})
    assert [await status(keyed, key=one) for one in (*wrong, key)] == [401, 401, 200]
    assert key["Authorization"][7:] not in str(await all_tables(keyed))


async def test_an_open_gateway_needs_a_key_only_for_an_account_and_one_without_a_login_has_none(world):
    _, key = await new_account(world, ADA)
    await world.start("gateway")
    assert [await status(world), await status(world, "/v1/account"), await status(world, "/v1/account", key)] == [
        *(200, 401, 200)
    ]
    await world.stop("gateway")

    await world.start("gateway", accounts_database_url=None)
    assert [await status(world, path, key) for path in ("/v1/teams", "/v1/account", "/account/sign-in")] == [
        200,
        404,
        404,
    ]
    await world.stop("gateway")
    with pytest.raises(BadSettings, match="ACCOUNTS_DATABASE_URL"):
        await world.start("gateway", accounts_database_url=None, access="keys")


async def test_the_commands_add_limit_rotate_revoke_and_delete(keyed):
    async def run(*arguments):
        return await keyed.command("accounts", *arguments)

    first = bearer(json.loads((await run("add", "Ada@Example.org", "--json")).stdout)["key"])
    again, _ = await asyncio.gather(run("add", ADA), run("limit", ADA, "--streams", 3))
    second = bearer(json.loads((await run("rotate", ADA, "--json")).stdout)["key"])
    assert [await status(keyed, key=key) for key in (first, second)] == [401, 200]
    await run("revoke", ADA)
    listed = await run("list")
    assert await status(keyed, key=second) == 401
    await run("delete", ADA)

    assert (again.returncode, "has an account" in again.stderr) == (1, True)
    assert f"{ADA}  key revoked  600 a minute, 3 streams, 10 webhooks" in listed.stdout
    assert await keyed.sql("select deleted_by, (select count(*) from accounts.accounts) from accounts.deletions") == [
        ("operator", 0)
    ]


@pytest.mark.parametrize("end", [keys.rotate, keys.revoke, lambda *given: accounts.set_disabled(*given, True)])
async def test_an_open_stream_ends_with_its_key_and_is_sent_nothing_more(keyed, end):
    account_id, key = await new_account(keyed, ADA)
    async with keyed.http.stream("GET", "/v1/changes", headers=key | STREAM) as response:
        lines = response.aiter_lines()
        await anext(lines)
        await as_operator(keyed, end, account_id)
        await keyed.sql(
            "insert into relay.outbox (source, extras, topic, key, headers, value, summary, position) "
            "values ('nflverse', '{}', 'verdicts', 'after', '{}', '', '{}', 1)"
        )
        rest = "\n".join([line async for line in lines])

    assert ("event: revoked" in rest, "after" in rest) == (True, False)


async def test_each_account_has_its_own_limits_and_its_use_is_counted(keyed):
    (ada_id, ada), (_, grace) = await new_account(keyed, ADA), await new_account(keyed, GRACE)
    await as_operator(keyed, accounts.set_limits, ada_id, {"streams": 1, "webhooks": 2})
    async with keyed.http.stream("GET", "/v1/changes", headers=ada | STREAM):
        second_stream = await keyed.http.get("/v1/changes", headers=ada | STREAM)
    added = await asyncio.gather(*(status(keyed, "/v1/account/webhooks", ada, "POST", json=HOOK) for _ in range(4)))
    await as_operator(keyed, accounts.set_limits, ada_id, {"requests_per_minute": 1})
    too_fast = await keyed.http.get("/v1/teams", headers=ada)

    assert (second_stream.status_code, sorted(added)) == (429, [201, 201, 409, 409])
    assert (too_fast.status_code, 0 < int(too_fast.headers["retry-after"]) <= 60) == (429, True)
    assert await status(keyed, key=grace) == 200
    await keyed.stop("gateway")
    assert await keyed.sql("select sum(requests), sum(refused) from accounts.usage where account_id = $1", ada_id) == [
        (7, 1)
    ]


async def test_one_account_can_neither_see_nor_change_anothers_things_or_the_operators(keyed):
    (_, ada), (_, grace) = await new_account(keyed, ADA), await new_account(keyed, GRACE)
    made = (await keyed.http.post("/v1/account/webhooks", headers=ada, json=HOOK)).json()
    operators = json.loads((await keyed.command("webhooks", "add", HOOK["url"], "--json")).stdout)

    for webhook in (made["id"], operators["id"], "nonsense"):
        for method, end in (("GET", ""), ("DELETE", ""), ("POST", "/test")):
            assert await status(keyed, f"/v1/account/webhooks/{webhook}{end}", grace, method) == 404
    hers, his = [await keyed.http.get("/v1/account", headers=key) for key in (ada, grace)]

    assert [(one["host"], one["teams"]) for one in hers.json()["webhooks"]] == [("hooks.test", ["LA"])]
    assert (his.json()["webhooks"], ADA in his.text, hers.headers["cache-control"]) == ([], False, "no-store")
    assert ("s3cret" in hers.text, made["secret"] in hers.text) == (False, False)
    assert await status(keyed, f"/v1/account/webhooks/{made['id']}", ada, "DELETE") == 204


@pytest.mark.parametrize(
    ("body", "code", "said"),
    [
        ({"url": "http://127.0.0.1:9/"}, 422, "not public"),
        ({"url": HOOK["url"], "team": "DAL"}, 422, "team: Extra inputs"),
        ({"url": HOOK["url"], "kinds": ["goal"]}, 422, "there is no kind 'goal'"),
        ({"url": "https://hooks.test/\0"}, 422, "not a URL"),
        ({"url": "x" * 20_000}, 413, "16,384 bytes"),
    ],
)
async def test_a_bad_webhook_is_refused_by_name_even_where_the_operator_may_have_it(world, body, code, said):
    await world.start("gateway", webhook_allowed_networks="127.0.0.0/8")
    _, key = await new_account(world, ADA)

    answer = await world.http.post("/v1/account/webhooks", headers=key, json=body)

    assert (answer.status_code, said in answer.json()["detail"]) == (code, True), answer.text


async def test_each_login_sees_only_its_own_side(world):
    await new_account(world, ADA)
    tries = [(login, "select from accounts.accounts") for login in ("reader", "publisher", "health")]
    tries += [("accounts", query) for query in ("delete from nfl.games", "select from relay.outbox")]

    for login, query in [*tries, ("accounts", "delete from accounts.deletions")]:
        with pytest.raises(asyncpg.InsufficientPrivilegeError):
            await world.sql(query, login=login)
    shared = await world.command("migrate", accounts_database_url=world.values["reader_database_url"])
    assert "GRIDWIRE_ACCOUNTS_DATABASE_URL needs a user of its own" in shared.stderr


async def test_a_sign_in_reads_pages_and_data_changes_nothing_through_the_api_and_ends_with_its_key(keyed):
    account_id, key = await new_account(keyed, ADA)

    elsewhere = [
        (await sign_in(keyed, key, wanted)).headers["location"] for wanted in ("//a.test", "/\\a.test", "http://a")
    ]
    signed_in = await sign_in(keyed, key, "/standings?season=2025")

    assert (elsewhere, signed_in.headers["location"]) == (["/account"] * 3, "/standings?season=2025")
    assert re.search("HttpOnly.*SameSite=lax", signed_in.headers["set-cookie"])
    assert [await status(keyed, path) for path in ("/", "/v1/teams", "/account", "/v1/account")] == [200, 200, 200, 401]
    assert await status(keyed, "/v1/account/key", method="POST") == 401
    await as_operator(keyed, keys.rotate, account_id)
    assert await status(keyed, "/") == 303


async def test_a_form_from_another_site_does_nothing(keyed):
    _, key = await new_account(keyed, ADA)
    foreign = ({"Origin": "http://127.0.0.1:1"}, {"Origin": "null"}, {"Sec-Fetch-Site": "same-site"})
    assert [(await sign_in(keyed, key, **headers)).status_code for headers in foreign] == [403] * 3
    assert await status(keyed, "/account/sign-in", method="POST", data={"key": key["Authorization"][7:]}) == 403
    await sign_in(keyed, key, Origin=keyed.url)
    form = {"action": "rotate", "token": await token_on(keyed, "/account")}

    forged = [await status(keyed, "/account", headers, "POST", data=form) for headers in foreign]
    forged += [await status(keyed, "/account", None, "POST", data=form | {"token": one}) for one in ("", "é", "0" * 64)]

    assert (forged, await status(keyed, key=key)) == ([403] * 6, 200)
    assert "frame-ancestors 'none'" in (await keyed.http.get("/account")).headers["content-security-policy"]
    assert (await status(keyed, "/account", None, "POST", data=form), await status(keyed, key=key)) == (200, 401)


async def confirm(world, key, code):
    return await world.http.post("/v1/account/deletion/confirm", headers=key, json={"code": code})


async def test_a_deletion_leaves_the_address_in_no_table_topic_or_log(world, mailbox, servers):
    world.values |= {"access": "keys", "smtp_url": mailbox.url, "log_level": "debug"}
    gateway = world.spawn("gateway")
    await asyncio.to_thread(gateway.wait_until_ready)
    (ada_id, ada), (_, grace) = await new_account(world, ADA), await new_account(world, GRACE)
    made = (await world.http.post("/v1/account/webhooks", headers=ada, json=HOOK)).json()
    assert await status(world, f"/v1/account/webhooks/{made['id']}/test", ada, "POST") == 202
    await sign_in(world, ada)
    await status(world, "/v1/account", ada)
    mailbox.refuses = True
    assert await status(world, "/v1/account/deletion", ada, "POST") == 502
    mailbox.refuses = False
    assert await status(world, "/v1/account/deletion", ada, "POST") == 202
    before = await all_tables(world)

    assert (await confirm(world, grace, mailbox.code())).status_code == 422
    assert [(await confirm(world, ada, mailbox.code())).status_code for _ in range(2)] == [204, 401]

    gateway.child.stop()
    after = await all_tables(world)
    records = [record.raw for topic in TOPICS.values() for record in await world.records(topic)]
    assert mailbox.letters[0][0] == [ADA]
    assert sum(f"{ada_id}" in rows or made["id"] in rows for rows in before.values()) == 6
    assert [name for name, rows in after.items() if f"{ada_id}" in rows or made["id"] in rows] == ["accounts.deletions"]
    assert not re.search("ada@|s3cret", f"{after} {records} {gateway.child.log.read_text()}")
    assert GRACE in after["accounts.accounts"]


async def test_a_code_allows_few_tries_expires_is_replaced_and_dies_with_its_key(keyed, mailbox):
    account_id, key = await new_account(keyed, ADA)

    async def new_code():
        assert await status(keyed, "/v1/account/deletion", key, "POST") == 202
        return mailbox.code()

    guessed_at = await new_code()
    guesses = await asyncio.gather(*(confirm(keyed, key, "wrong") for _ in range(12)))
    assert sum("Tries left" in one.text for one in guesses) == 5
    assert (await confirm(keyed, key, guessed_at)).status_code == 422

    expired = await new_code()
    assert (await confirm(keyed, key, guessed_at)).status_code == 422
    await keyed.sql("update accounts.deletion_codes set made_at = made_at - interval '16 minutes'")
    assert (await confirm(keyed, key, expired)).status_code == 422

    last, key = await new_code(), bearer(await as_operator(keyed, keys.rotate, account_id))
    assert (await confirm(keyed, key, last)).status_code == 422
    assert await status(keyed, "/v1/account/deletion", key, "POST") == 429


async def test_without_a_mail_server_the_request_says_so_and_a_password_is_never_sent_in_the_clear(world, mailbox):
    _, key = await new_account(world, ADA)
    answers = []
    for smtp_url in (None, mailbox.url.replace("//", "//user:password@")):
        await world.start("gateway", smtp_url=smtp_url)
        answers.append(await world.http.post("/v1/account/deletion", headers=key))
        await world.stop("gateway")

    assert ([one.status_code for one in answers], mailbox.letters) == ([501, 502], [])
    assert "gridwire accounts delete" in answers[0].json()["detail"]


async def test_keys_that_cannot_be_checked_let_nobody_in(keyed):
    _, key = await new_account(keyed, ADA)
    assert await status(keyed, key=key) == 200

    await keyed.sql("revoke select on accounts.accounts from gridwire_accounts")

    assert await status(keyed, key=key) == 503
