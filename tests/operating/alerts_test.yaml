rule_files: [../../deploy/alerts.yaml]
tests:
  - name: a working deployment, with bursts of work, raises nothing
    interval: 1m
    input_series:
      - {series: gridwire_last_sweep_timestamp_seconds, values: 0+60x40}
      - {series: 'gridwire_lane_alarm{lane="games"}', values: 0+0x40}
      - {series: gridwire_outbox_depth_events, values: 0+0x34 90+0x5}
      - {series: 'gridwire_topic_drift_keys{topic="games"}', values: 0+0x37 16+0x2}
      - {series: 'gridwire_topic_problems{topic="games"}', values: 0+0x40}
      - {series: 'gridwire_consumer_lag_records{topic="ingest.games"}', values: 0+0x29 900+0x10}
      - {series: 'gridwire_records_total{topic="ingest.games",outcome="dead_lettered"}', values: 3+0x40}
      - {series: 'gridwire_games{state="incomplete"}', values: 0+0x29 1+0x10}
      - {series: 'gridwire_live_delay_seconds_bucket{le="1.0"}', values: 0+9x40}
      - {series: 'gridwire_live_delay_seconds_bucket{le="+Inf"}', values: 0+9x40}
    promql_expr_test:
      - {expr: 'ALERTS{alertstate="firing"}', eval_time: 40m, exp_samples: []}

  - name: each fault raises its alert
    interval: 1m
    input_series:
      - {series: gridwire_last_sweep_timestamp_seconds, values: 0+0x40}
      - {series: 'gridwire_lane_alarm{lane="games"}', values: 1+0x40}
      - {series: 'gridwire_outbox_depth_events{job="publisher"}', values: 5+1x40}
      - {series: 'gridwire_outbox_depth_events{job="gateway"}', values: 0+0x40}
      - {series: 'gridwire_topic_drift_keys{topic="games"}', values: 16+0x40}
      - {series: 'gridwire_topic_problems{topic="ingest.games"}', values: 1+0x40}
      - {series: 'gridwire_consumer_lag_records{topic="ingest.games"}', values: 7+0x40}
      - {series: 'gridwire_records_total{topic="ingest.games",outcome="dead_lettered"}', values: 0+0x35 1+0x4}
      - {series: 'gridwire_games{state="incomplete"}', values: 1+0x40}
      - {series: 'gridwire_live_delay_seconds_bucket{le="5.0"}', values: 0+0x40}
      - {series: 'gridwire_live_delay_seconds_bucket{le="15.0"}', values: 0+9x40}
      - {series: 'gridwire_live_delay_seconds_bucket{le="+Inf"}', values: 0+9x40}
    promql_expr_test:
      - expr: count by (alertname) (ALERTS{alertstate="firing"})
        eval_time: 40m
        exp_samples:
          - {labels: '{alertname="GridwireControllerStopped"}', value: 1}
          - {labels: '{alertname="GridwireLaneAlarm"}', value: 1}
          - {labels: '{alertname="GridwireOutboxStuck"}', value: 1}
          - {labels: '{alertname="GridwireTopicDrift"}', value: 1}
          - {labels: '{alertname="GridwireTopicUnsafe"}', value: 1}
          - {labels: '{alertname="GridwireConsumerBehind"}', value: 1}
          - {labels: '{alertname="GridwireDeadLetters"}', value: 1}
          - {labels: '{alertname="GridwireGamesIncomplete"}', value: 1}
          - {labels: '{alertname="GridwireLiveDelayed"}', value: 1}

  - name: a health service that is gone is noticed
    interval: 1m
    input_series:
      - {series: gridwire_outbox_depth_events, values: 0+0x10}
    alert_rule_test:
      - eval_time: 10m
        alertname: GridwireControllerStopped
        exp_alerts:
          - exp_labels: {severity: critical}
            exp_annotations: {summary: "Health is not sweeping, so no game is available."}
