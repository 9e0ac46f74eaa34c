"""Ids: the source of them that services are given."""

from collections.abc import Callable
from uuid import UUID

NewId = Callable[[], UUID]
