"""A gateway with every kind of route that the generator must cope with. Run it to call them through a client."""

import asyncio
from typing import Annotated, Any, Literal
from uuid import UUID

import httpx
from fastapi import Depends, FastAPI, Header, HTTPException, Response
from pydantic import BaseModel, Field

from gridwire_gateway.views import Changes

HOOK = UUID(int=1)
keys, received = ["first-key"], []


class Cheer(BaseModel):
    """It has a \\ and \"\"\" in its "description\""""

    kind: Literal["touchdown", "safety"]
    copy_: str = Field(alias="copy")


class Filters(BaseModel):
    teams: list[str] = []


class NewWebhook(BaseModel):
    url: str
    format: Literal["json", "slack"] = "json"
    filters: Filters | None = None


class Webhook(BaseModel):
    id: UUID
    secret: str
    filters: Filters | None


class Key(BaseModel):
    key: str


class Code(BaseModel):
    code: str


def signed_in(authorization: Annotated[str, Header()]):
    if authorization != f"Bearer {keys[-1]}":
        raise HTTPException(401)


app = FastAPI(generate_unique_id_function=lambda route: route.name, dependencies=[Depends(signed_in)])


@app.get("/v1/changes")
def list_changes() -> Changes:
    about = {"cursor": "1", "topic": "cheers", "key": "k", "id": "1", "time": "2025-09-07T00:00:00Z"}
    cheer = {**about, "type": "cheer", "data": {"kind": "rouge", "copy": "Hooray"}}
    return Changes(items=[cheer], next=None, cursor="1", warnings=[])


@app.get("/v1/account")
def get_account() -> dict[str, Any]:
    return {"requests": 1}


@app.post("/v1/account/key")
def rotate_key() -> Key:
    keys.append("second-key")
    return Key(key=keys[-1])


@app.get("/v1/account/webhooks")
def list_webhooks() -> list[Webhook]:
    return []


@app.post("/v1/account/webhooks", status_code=201)
def add_webhook(body: NewWebhook) -> Webhook:
    received.append(body.model_dump(exclude_unset=True))
    return Webhook(id=HOOK, secret="hush", filters=body.filters)


@app.delete("/v1/account/webhooks/{webhook_id}", status_code=204)
def remove_webhook(webhook_id: UUID) -> None:
    received.append(webhook_id)


@app.post("/v1/account/deletion", status_code=202)
def request_deletion() -> Response:
    received.append("requested")
    return Response(status_code=202)


@app.post("/v1/account/deletion/confirm", status_code=204)
def confirm_deletion(body: Code) -> None:
    received.append(body.code)


async def call_every_route():
    from gridwire_client import AsyncGridwire, models

    async with httpx.AsyncClient(transport=httpx.ASGITransport(app)) as http:
        client = AsyncGridwire(key="first-key", http=http)
        rotated = await client.rotate_key()
        hook = await client.add_webhook("nowhere", filters={"teams": ["DAL"]})
        assert (rotated.key, hook.secret, hook.filters.teams) == ("second-key", "hush", ["DAL"])
        assert (repr(rotated), "hush" in repr(hook)) == ("Key()", False)
        assert await client.account() == {"requests": 1}
        assert (await client.webhooks()).to_polars().columns == ["id", "secret", "filters_teams"]
        nothing = [client.remove_webhook(hook.id), client.request_deletion(), client.confirm_deletion("123")]
        assert [await one for one in nothing] == [None] * 3
        assert received == [{"url": "nowhere", "filters": {"teams": ["DAL"]}}, HOOK, "requested", "123"]
        cheers = [change.data async for change in client.changes(follow=False)]
        assert cheers == [models.Cheer(kind="rouge", copy_="Hooray")]


if __name__ == "__main__":
    asyncio.run(call_every_route())
