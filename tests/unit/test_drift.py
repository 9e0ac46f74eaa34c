from hypothesis import given
from hypothesis import strategies as st

from gridwire_health.rules.drift import (
    RESENDS_OF_A_KEY_IN_A_DAY,
    Drift,
    Holding,
    Kind,
    Stored,
    Value,
    find_drift,
    keys_to_resend,
)

KEYS = st.sampled_from("abc")
VERSIONS = st.dictionaries(KEYS, st.integers(1, 4))


def stored(versions, unsent=()):
    return Stored({key: Value(version) for key, version in versions.items()}, set(unsent))


def held(versions):
    return {key: Holding(Value(version), version) for key, version in versions.items()}


@given(st.lists(st.tuples(st.sampled_from(["commit", "deliver", "mark"]), KEYS), max_size=30), st.data())
def test_a_sound_relay_shows_no_drift_however_the_audit_interleaves_with_it(steps, data):
    committed, delivered, marked, moments = {}, {}, {}, []
    for step, key in [("mark", "a"), *steps]:
        if step == "commit":
            committed[key] = committed.get(key, 0) + 1
        elif step == "deliver" and delivered.get(key, 0) < committed.get(key, 0):
            delivered[key] = delivered.get(key, 0) + 1
        elif step == "mark":
            marked[key] = delivered.get(key, 0)
        moments.append((stored(committed, (k for k in committed if committed[k] != marked.get(k))), held(delivered)))

    first, second, third = sorted(data.draw(st.lists(st.integers(0, len(steps)), min_size=3, max_size=3)))

    assert find_drift(moments[first][0], moments[second][1], moments[third][0]) == []


@given(VERSIONS, VERSIONS)
def test_at_rest_every_difference_is_drift_and_only_what_the_topic_is_behind_on_is_resent(database, topic):
    drift = find_drift(stored(database), held(topic), stored(database))

    assert {one.key for one in drift} == {key for key in "abc" if database.get(key) != topic.get(key)}
    assert set(keys_to_resend(drift, {})) == {key for key in database if database[key] > topic.get(key, 0)}


def test_keys_that_keep_failing_go_last_and_are_then_given_up():
    drift = [Drift(key, Kind.LACKING) for key in "abc"]

    assert keys_to_resend(drift, {"a": RESENDS_OF_A_KEY_IN_A_DAY, "b": 1}) == ["c", "b"]
