"""One firing of a fault, and the list of the kinds."""

import random
from dataclasses import dataclass, field

FAULTS = {}


class Misfire(Exception):
    """There is nothing for the fault to act on yet. It is not counted."""


@dataclass
class Shot:
    kind: str
    chance: random.Random
    detail: str = ""
    mattered: bool = False
    """Gridwire met it: a lane fetched the lie, work was cut short, or the command went through."""
    undoing: list = field(default_factory=list)

    def matters(self, _=None):
        self.mattered = True

    def pick(self, choices):
        if not (choices := list(choices)):
            raise Misfire
        return self.chance.choice(choices)

    def while_it_lasts(self, collection, entry):
        collection.append(entry)
        self.undoing.append(lambda: collection.remove(entry))


def fault(weight, among=FAULTS):
    """Declare `function(world, shot)` a kind of fault. The weight is how often it is drawn, among those of a story."""

    def declare(function):
        among[function.__name__] = function, weight
        return function

    return declare
