name: checks

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    # Debian, as root, so that .ci/run can install Chromium and the other programs with apt.
    runs-on: ubuntu-latest
    container:
      image: python:3.11-bookworm
      options: --init
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - run: bash .ci/run

  testcontainers:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: astral-sh/setup-uv@v6
      - run: uv run pytest tests/official tests/live tests/health
        env:
          GRIDWIRE_TEST_SERVERS: containers

  image:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    env:
      POSTGRES_PASSWORD: throwaway1
      OWNER_PASSWORD: throwaway2
      PUBLISHER_PASSWORD: throwaway3
      HEALTH_PASSWORD: throwaway4
      READER_PASSWORD: throwaway5
      GRIDWIRE_GAMES_LANE: disabled
      GRIDWIRE_INJURIES_LANE: disabled
      GRIDWIRE_LIVE_LANE: disabled
    steps:
      - uses: actions/checkout@v4
      - run: docker build -f deploy/Dockerfile -t gridwire .
      - run: docker compose -f deploy/compose.yaml up --detach
      - name: Wait until all seven services are ready
        run: |
          for _ in $(seq 40); do
            [ "$(docker ps --quiet --filter ancestor=gridwire --filter health=healthy | wc -l)" = 7 ] && exit 0
            sleep 3
          done
          exit 1
      - run: curl --fail http://127.0.0.1:8000/v1/health
      - if: failure()
        run: docker compose -f deploy/compose.yaml logs
