"""sportsdataverse's uploads, as the lies in force leave them."""

from datetime import timedelta

from gridwire_local.simulator.feeds import Feeds
from tests.simulation.leagues.truth import FIRST_START, NEXT_MORNING


class NbaFiles:
    def __init__(self, truth, feeds, clock):
        self._truth = truth
        self._feeds = feeds
        self._clock = clock
        self.in_rows = []
        """Lies that change the season's tables."""
        self.in_uploads = []
        """Lies that take the files that should be served and those that are, and return what will be."""
        self.releases = []
        """The files of each upload, before any lie about uploads."""
        self._built = Feeds("")
        self._state = self._night = None

    def upload(self):
        truth, now = self._truth, self._clock().replace(microsecond=0)
        night = (now - FIRST_START - NEXT_MORNING).days
        results = [(game, len(game.editions)) for game in truth.official]
        state = night, results, [match.postponed for match in truth.matches.values()], list(self.in_rows)
        if state != self._state:
            self._build(now, everything=night != self._night)
            self._state, self._night = state, night
        files = dict(self._built.files)
        for lie in self.in_uploads:
            honest, files = files, lie.tell(files, self._feeds.files)
            lie.tags = {tag for (tag, name), file in honest.items() if files.get((tag, name)) != file}
        self._feeds.files = files

    def _build(self, now, everything):
        """The nightly build dates every file anew."""
        tables = self._truth.tables()
        for lie in self.in_rows:
            lie.tell(tables)
        for tag, name, body in tables.files():
            old = self._built.files.get((tag, name))
            if everything or not old or old.body != body:
                at = max(now, old.updated_at + timedelta(seconds=1)) if old else now
                file = self._built.put_file(tag, name, body, at)
                for lie in self.in_rows:
                    lie.files.append(file)
        self.releases.append(dict(self._built.files))

    def note_heard(self, target):
        step, *rest = target.split("/")[1:]
        for lie in self.in_rows:
            if step == "stored" and self._feeds.files.get(tuple(rest)) in lie.files:
                lie.heard()
        for lie in self.in_uploads:
            if rest[-1] in lie.tags:
                lie.heard()
