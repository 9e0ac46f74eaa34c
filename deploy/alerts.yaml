# Prometheus rules. docs/runbook.md says what to do about each.
groups:
  - name: gridwire
    rules:
      - alert: GridwireControllerStopped
        expr: time() - max(gridwire_last_sweep_timestamp_seconds) > 300 or absent(gridwire_last_sweep_timestamp_seconds)
        for: 2m
        labels: {severity: critical}
        annotations: {summary: "Health is not sweeping, so no game is available."}
      - alert: GridwireLaneAlarm
        expr: max by (lane) (gridwire_lane_alarm) == 1
        labels: {severity: critical}
        annotations: {summary: "The {{ $labels.lane }} lane is silent or keeps failing."}
      - alert: GridwireOutboxStuck
        expr: max(min_over_time(gridwire_outbox_depth_events[10m])) > 0
        for: 5m
        labels: {severity: critical}
        annotations: {summary: "Events are committed and not reaching Kafka."}
      - alert: GridwireTopicDrift
        expr: max by (topic) (gridwire_topic_drift_keys) > 0
        for: 5m
        labels: {severity: critical}
        annotations: {summary: "The {{ $labels.topic }} topic differs from the database, and has not been mended."}
      - alert: GridwireTopicUnsafe
        expr: max by (topic) (gridwire_topic_problems) > 0
        for: 2m
        labels: {severity: critical}
        annotations: {summary: "The {{ $labels.topic }} topic is missing, or has settings that lose or refuse events."}
      - alert: GridwireConsumerBehind
        expr: sum by (topic) (gridwire_consumer_lag_records) > 0
        for: 20m
        labels: {severity: warning}
        annotations: {summary: "{{ $labels.topic }} has not been caught up with for 20 minutes."}
      - alert: GridwireDeadLetters
        expr: sum by (topic) (increase(gridwire_records_total{outcome="dead_lettered"}[15m])) > 0
        labels: {severity: warning}
        annotations: {summary: "Records of {{ $labels.topic }} were dead-lettered."}
      - alert: GridwireGamesIncomplete
        expr: max(gridwire_games{state="incomplete"}) > 0
        for: 30m
        labels: {severity: warning}
        annotations: {summary: "Games are incomplete, and repairs have not mended them."}
      - alert: GridwireLiveDelayed
        expr: histogram_quantile(0.95, sum by (le) (rate(gridwire_live_delay_seconds_bucket[5m]))) > 5
        for: 5m
        labels: {severity: warning}
        annotations: {summary: "Live snapshots take more than 5 seconds to commit."}
      - alert: GridwireWebhookSwitchedOff
        expr: sum(increase(gridwire_webhooks_switched_off_total[15m])) > 0
        labels: {severity: warning}
        annotations: {summary: "A webhook has been switched off."}
