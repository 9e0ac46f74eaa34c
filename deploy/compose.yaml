name: gridwire

x-settings: &settings
  GRIDWIRE_KAFKA_BOOTSTRAP_SERVERS: kafka:19092
  GRIDWIRE_LEAGUES: ${GRIDWIRE_LEAGUES:-nfl}
  GRIDWIRE_SEASONS: ${GRIDWIRE_SEASONS:-}
  GRIDWIRE_NBA_SEASONS: ${GRIDWIRE_NBA_SEASONS:-}
  GRIDWIRE_MLB_SEASONS: ${GRIDWIRE_MLB_SEASONS:-}
  GRIDWIRE_PLAYS: ${GRIDWIRE_PLAYS:-}
  GRIDWIRE_PLAY_COLUMNS: ${GRIDWIRE_PLAY_COLUMNS:-}
  GRIDWIRE_CONTACT_URL: ${GRIDWIRE_CONTACT_URL:-}
  GRIDWIRE_ODDS_DECODER: ${GRIDWIRE_ODDS_DECODER:-}
  GRIDWIRE_GAMES_LANE: ${GRIDWIRE_GAMES_LANE:-enabled}
  GRIDWIRE_INJURIES_LANE: ${GRIDWIRE_INJURIES_LANE:-enabled}
  GRIDWIRE_LIVE_LANE: ${GRIDWIRE_LIVE_LANE:-enabled}
  GRIDWIRE_TABLES: ${GRIDWIRE_TABLES:-none}

x-nflverse: &nflverse
  <<: *settings
  GRIDWIRE_GITHUB_TOKEN: ${GRIDWIRE_GITHUB_TOKEN:-}

x-publisher-login: &publisher-login
  GRIDWIRE_PUBLISHER_DATABASE_URL: postgresql://publisher:${PUBLISHER_PASSWORD:?}@postgres/gridwire
x-health-login: &health-login
  GRIDWIRE_HEALTH_DATABASE_URL: postgresql://health:${HEALTH_PASSWORD:?}@postgres/gridwire
x-reader-login: &reader-login
  GRIDWIRE_READER_DATABASE_URL: postgresql://reader:${READER_PASSWORD:?}@postgres/gridwire
# With no ACCOUNTS_PASSWORD there are no accounts.
x-accounts: &accounts
  GRIDWIRE_ACCOUNTS_DATABASE_URL: ${ACCOUNTS_PASSWORD:+postgresql://accounts:${ACCOUNTS_PASSWORD}@postgres/gridwire}
  GRIDWIRE_ACCESS: ${GRIDWIRE_ACCESS:-}
  GRIDWIRE_SMTP_URL: ${GRIDWIRE_SMTP_URL:-}
  GRIDWIRE_MAIL_FROM: ${GRIDWIRE_MAIL_FROM:-}
  GRIDWIRE_WEBHOOK_ALLOWED_NETWORKS: ${GRIDWIRE_WEBHOOK_ALLOWED_NETWORKS:-}

x-container: &container
  image: gridwire
  pull_policy: never
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  # Downloads and a run's units wait here.
  volumes: [/tmp]

x-service: &service
  <<: *container
  restart: unless-stopped
  stop_grace_period: 30s
  depends_on:
    migrate: {condition: service_completed_successfully}
  healthcheck:
    test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:9000/readyz', timeout=3)"]
    interval: 15s
    timeout: 5s
    start_period: 30s

services:
  postgres:
    image: postgres:18
    restart: unless-stopped
    command: [postgres, -c, jit=off, -c, max_connections=200]
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?}
      OWNER_PASSWORD: ${OWNER_PASSWORD:?}
    volumes:
      - postgres:/var/lib/postgresql
      - ./create-database.sql:/docker-entrypoint-initdb.d/create-database.sql:ro
    ports: ["127.0.0.1:5432:5432"]
    healthcheck:
      # Over TCP, which the server that runs the first-start scripts does not listen on.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=postgres]
      interval: 5s
      retries: 20

  kafka:
    image: apache/kafka:4.4.0
    restart: unless-stopped
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: INSIDE://:19092,HOST://:9092,CONTROLLER://:9093
      KAFKA_ADVERTISED_LISTENERS: INSIDE://kafka:19092,HOST://127.0.0.1:9092
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: INSIDE:PLAINTEXT,HOST:PLAINTEXT,CONTROLLER:PLAINTEXT
      KAFKA_INTER_BROKER_LISTENER_NAME: INSIDE
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_LOG_DIRS: /var/lib/kafka/data
      KAFKA_AUTO_CREATE_TOPICS_ENABLE: "false"
      KAFKA_GROUP_INITIAL_REBALANCE_DELAY_MS: 0
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_REPLICATION_FACTOR: 1
      KAFKA_TRANSACTION_STATE_LOG_MIN_ISR: 1
      KAFKA_SHARE_COORDINATOR_STATE_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_SHARE_COORDINATOR_STATE_TOPIC_MIN_ISR: 1
    volumes: ["kafka:/var/lib/kafka/data"]
    ports: ["127.0.0.1:9092:9092"]
    healthcheck:
      test: [CMD, /opt/kafka/bin/kafka-topics.sh, --bootstrap-server, "kafka:19092", --list]
      interval: 30s
      timeout: 20s
      start_period: 90s
      start_interval: 3s

  # Also the operator's commands: docker compose run --rm migrate status
  migrate:
    <<: *container
    pull_policy: build
    build: {context: .., dockerfile: deploy/Dockerfile}
    command: [migrate]
    environment:
      <<: [*nflverse, *publisher-login, *health-login, *reader-login, *accounts]
      GRIDWIRE_DATABASE_URL: postgresql://gridwire:${OWNER_PASSWORD:?}@postgres/gridwire
      GRIDWIRE_SQL_READER_DATABASE_URL: ${SQL_READER_PASSWORD:+postgresql://sql_reader:${SQL_READER_PASSWORD}@postgres/gridwire}
      GRIDWIRE_SQL_READER_TIMEOUT_SECONDS: ${GRIDWIRE_SQL_READER_TIMEOUT_SECONDS:-}
      GRIDWIRE_SQL_READER_CONNECTIONS: ${GRIDWIRE_SQL_READER_CONNECTIONS:-}
    depends_on:
      postgres: {condition: service_healthy}
      kafka: {condition: service_healthy}

  ingest-games:
    <<: *service
    command: [run, ingest_games]
    environment: *nflverse

  ingest-injuries:
    <<: *service
    command: [run, ingest_injuries]
    environment: *nflverse

  ingest-tables:
    <<: *service
    command: [run, ingest_tables]
    environment: *nflverse

  live-status:
    <<: *service
    command: [run, live_status]
    environment: *settings

  publisher:
    <<: *service
    command: [run, publisher]
    environment:
      <<: [*settings, *publisher-login]

  health:
    <<: *service
    command: [run, health]
    environment:
      <<: [*settings, *health-login]
      GRIDWIRE_SERVICE_IDENTITY: health-controller
      GRIDWIRE_HEALTH_CONTROLLER_WRITE: enabled
      GRIDWIRE_HEALTH_REPAIRS: enabled
      GRIDWIRE_ALARM_WEBHOOK_URL: ${GRIDWIRE_ALARM_WEBHOOK_URL:-}
      GRIDWIRE_HEARTBEAT_URL: ${GRIDWIRE_HEARTBEAT_URL:-}

  gateway:
    <<: *service
    command: [run, gateway]
    environment:
      <<: [*reader-login, *accounts]
      GRIDWIRE_CORS_ORIGINS: ${GRIDWIRE_CORS_ORIGINS:-}
    ports: ["127.0.0.1:8000:8000"]

  # It starts where COMPOSE_PROFILES names it, as env.example does. It needs ACCOUNTS_PASSWORD.
  notifier:
    <<: *service
    profiles: [webhooks]
    command: [run, notifier]
    environment:
      <<: [*settings, *accounts]
      GRIDWIRE_ALARM_WEBHOOK_URL: ${GRIDWIRE_ALARM_WEBHOOK_URL:-}

volumes:
  postgres:
  kafka:
