"""The async client behind the blocking one's methods, so that one test holds both to the same behaviour."""

import asyncio
import inspect

from gridwire_client import AsyncFeed, AsyncGridwire


class Blocking:
    def __init__(self, *arguments, **options):
        self._client = AsyncGridwire(*arguments, **options)
        self._loop = asyncio.new_event_loop()

    def __getattr__(self, name):
        def call(*arguments, **options):
            result = getattr(self._client, name)(*arguments, **options)
            if isinstance(result, AsyncFeed):
                return _BlockingFeed(result, self._loop)
            return self._loop.run_until_complete(result) if inspect.isawaitable(result) else result

        return call

    def __repr__(self):
        return repr(self._client)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.aclose()
        self._loop.run_until_complete(self._loop.shutdown_asyncgens())
        self._loop.close()


class _BlockingFeed:
    def __init__(self, feed, loop):
        self._feed, self._loop = feed, loop

    @property
    def cursor(self):
        return self._feed.cursor

    def __iter__(self):
        changes = aiter(self._feed)
        try:
            while change := self._loop.run_until_complete(anext(changes, None)):
                yield change
        finally:
            if not self._loop.is_closed():
                self._loop.run_until_complete(changes.aclose())
