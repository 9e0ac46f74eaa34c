import json

from gridwire_accounts import deletion, keys, webhooks
from tests.operating.test_restore import empty
from tests.support.accounts import as_operator, bearer, new_account, new_webhook

URL = "https://hooks.test/s3cret"


async def run(world, *arguments):
    done = await world.command(*arguments)
    assert done.returncode == 0, done.stderr
    return done.stdout


async def statuses(world, *headers):
    await world.start("gateway", access="keys")
    found = [(await world.http.get("/v1/teams", headers=one)).status_code for one in headers]
    await world.stop("gateway")
    return found


async def test_a_restore_revives_nothing_and_loses_no_account(world):
    (_, kept), (rotated_id, old), (deleted_id, deleted) = [await new_account(world, f"{n}@example.org") for n in "abc"]
    removed = await new_webhook(world, URL, rotated_id)
    await run(world, "backup", world.folder / "backup")
    new = bearer(await as_operator(world, keys.rotate, rotated_id))
    await as_operator(world, deletion.delete_account, deleted_id, "owner")
    await as_operator(world, webhooks.remove_webhook, rotated_id, removed.id)
    _, later = await new_account(world, "d@example.org")

    for _ in range(2):
        said = await run(world, "restore", world.folder / "backup")

    assert "disabled" not in said
    assert await statuses(world, kept, old, new, deleted, later) == [200, 401, 200, 401, 200]
    assert await world.sql("select left(email, 1) from accounts.accounts order by 1") == [("a",), ("b",), ("d",)]
    assert await world.value("select count(*) from accounts.webhooks") == 0
    assert await world.value("select to_regnamespace('accounts_before_restore')") is None


async def test_where_a_restore_cannot_know_all_stays_off_until_the_operator_speaks(world, servers):
    (_, doubted), (_, trusted) = [await new_account(world, f"{name}@example.org") for name in "ab"]
    await new_webhook(world, URL)
    await run(world, "backup", world.folder / "backup")
    await empty(world, servers)

    said = await run(world, "restore", world.folder / "backup")

    assert ("2 accounts may have been deleted" in said, "1 webhooks may have been removed" in said) == (True, True)
    assert await statuses(world, doubted, trusted) == [403, 403]
    new = bearer(json.loads(await run(world, "accounts", "enable", "a@example.org", "--json"))["key"])
    await run(world, "accounts", "enable", "b@example.org", "--keep-key")
    assert await statuses(world, doubted, new, trusted) == [401, 200, 200]
