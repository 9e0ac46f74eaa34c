"""Kafka starts from its class archive, and also where there can be none."""

import shutil
from pathlib import Path

import pytest

from gridwire_core.settings import load_settings
from gridwire_local.stack import downloads, kafka
from gridwire_local.stack.class_archive import make_class_archive
from gridwire_local.stack.places import cache_dir
from gridwire_local.stack.processes import free_port


@pytest.fixture
def java():
    return downloads.java_binary(cache_dir(load_settings()), print)


@pytest.mark.parametrize("damaged", [False, True])
def test_kafka_uses_the_archive_unless_it_is_damaged(java, tmp_path, monkeypatch, damaged):
    jars = downloads.kafka_jars(cache_dir(load_settings()), print)
    make_class_archive(java, jars, print)
    copy = Path(shutil.copyfile(kafka.archive_of(java, jars), tmp_path / "copy.jsa"))
    if damaged:
        with copy.open("r+b") as file:
            file.seek(2**20)
            file.write(bytes(2**20))
    monkeypatch.setattr(kafka, "archive_of", lambda *_: copy)
    loading = [f"-Xlog:class+load:file={tmp_path / 'loaded'}"]
    broker = kafka.Kafka(java, jars, tmp_path, free_port(), free_port(), java_options=loading)

    try:
        broker.start()
        broker.wait()
    finally:
        broker.child.stop()

    assert ("kafka.Kafka source: shared objects file" in (tmp_path / "loaded").read_text()) != damaged


def test_an_archive_that_cannot_be_made_stops_nothing_and_is_not_tried_again(java, tmp_path):
    no_jars, said = tmp_path / "libs", []

    for _ in range(2):
        make_class_archive(java, no_jars, said.append)

    assert (len(said), kafka.archive_of(java, no_jars).exists()) == (1, False)
