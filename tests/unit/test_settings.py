import pytest

from gridwire_core.clock import parse_seasons
from gridwire_core.settings import BadSettings, load_settings
from gridwire_nfl.weeks import current_season
from tests.support.data import day


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DATABASE_URL", "mysql://user:hunter2@host/db"),
        ("DATABASE_URL", "postgresql://user:hunter2/x@host/db"),
        ("KAFKA_BOOTSTRAP_SERVERS", "user:hunter2@host:9092"),
        ("KAFKA_PASSWORD", "hunter2"),
        ("KAFKA_CA_FILE", "ca.pem"),
        ("ALARM_WEBHOOK_URL", "hunter2"),
        ("GAMES_LANE", "true"),
        ("GAMES_SCHEDULE", "0 0 30 2 *"),
        ("SEASONS", "2025-2019"),
        ("LIVE_POLL_SECONDS", "0"),
        ("LIVE_POLL_SECONDS", "nan"),
        ("TOPIC_PREFIX", "a b"),
        ("OPS_PORT", "8000"),
    ],
)
def test_a_bad_setting_is_named_and_its_value_is_not_repeated(monkeypatch, name, value):
    monkeypatch.setenv(f"GRIDWIRE_{name}", value)

    with pytest.raises(BadSettings, match=f"GRIDWIRE_{name}") as raised:
        load_settings()

    assert "hunter2" not in str(raised.value)


def test_seasons():
    assert parse_seasons("2024, 2019,2022-2024") == [2019, 2022, 2023, 2024]
    assert [current_season(day(text)) for text in ("02-09", "05-31", "06-01")] == [2024, 2024, 2025]
