"""The health of the data, which is not that of the process."""

from fastapi import APIRouter, Request, Response

from gridwire_core.db.queries import load_queries
from gridwire_gateway.context import Readers, gateway_of
from gridwire_gateway.ignored import warned
from gridwire_gateway.responses import tagged
from gridwire_gateway.views import DataHealth

SQL = load_queries(__file__)
router = APIRouter(tags=["health"])


async def data_health(readers: Readers, shape: type[DataHealth] = DataHealth) -> DataHealth:
    (health,) = await readers.rows(shape, SQL["overall"])
    return health.model_copy(update={"simulated": readers.settings.simulated})


@router.get("/health", response_model=DataHealth)
async def get_health(request: Request) -> Response:
    """How many games are in each state, which are incomplete, and whether the lanes keep their schedules."""
    health = await data_health(gateway_of(request))
    return tagged(request, health.model_dump_json().encode(), headers=warned(request))
