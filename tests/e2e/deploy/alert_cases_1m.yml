# For `promtool test rules`, at Prometheus's default intervals of a minute. The time starts at 0, and in each case the
# alert fires for the instance "bad" alone.
rule_files: [../../../docker/prometheus/alerts.yml]
evaluation_interval: 1m

tests:
  - name: a server that is gone or crashes before any scrape, and not one missed scrape
    interval: 1m
    input_series:
      - {series: 'up{job="mastaba", instance="bad"}', values: 1x18 0 0}
      - {series: 'up{job="mastaba", instance="good"}', values: 1x19 0}
    promql_expr_test:
      - expr: sum by (instance) (ALERTS{alertname="MastabaDown", alertstate="firing"})
        eval_time: 20m
        exp_samples: [{labels: '{instance="bad"}', value: 1}]

  # As in real life, these scrapes fall between the evaluations, so a range of a minute holds only one.
  - name: ticks that stand still, and not a restart or a first scrape
    interval: 30s
    input_series:
      - {series: 'mastaba_ticks_total{instance="bad"}', values: _ 50 _ 3650 _ 3650 _ 3650}
      - {series: 'mastaba_ticks_total{instance="good"}', values: _ 50 _ 3650 _ 50 _ 3650}
      - {series: 'mastaba_ticks_total{instance="new"}', values: _ _ _ _ _ 50}
    promql_expr_test:
      - expr: sum by (instance) (ALERTS{alertname="MastabaTicksStopped", alertstate="firing"})
        eval_time: 4m
        exp_samples: [{labels: '{instance="bad"}', value: 1}]

  - name: restarts of which some miss a scrape
    interval: 1m
    input_series:
      - {series: 'process_start_time_seconds{job="mastaba", instance="bad"}', values: 0x13 830 stale 950 stale 1070 stale 1190}
      - {series: 'process_start_time_seconds{job="mastaba", instance="good"}', values: 0x13 830x6}
    promql_expr_test:
      - expr: sum by (instance) (ALERTS{alertname="MastabaRestarting", alertstate="firing"})
        eval_time: 20m
        exp_samples: [{labels: '{instance="bad"}', value: 1}]

  - name: 2% of ticks overrun, and not 0.5%
    interval: 1m
    input_series:
      - {series: 'mastaba_ticks_total{instance="bad"}', values: 0+3600x20}
      - {series: 'mastaba_ticks_total{instance="good"}', values: 0+3600x20}
      - {series: 'mastaba_tick_overruns_total{instance="bad"}', values: 0+72x20}
      - {series: 'mastaba_tick_overruns_total{instance="good"}', values: 0+18x20}
    promql_expr_test:
      - expr: sum by (instance) (ALERTS{alertname="MastabaTicksOverrun", alertstate="firing"})
        eval_time: 20m
        exp_samples: [{labels: '{instance="bad"}', value: 1}]

  - name: a stall of two seconds, and not a hiccup
    interval: 1m
    input_series:
      - {series: 'mastaba_ticks_skipped_total{instance="bad"}', values: 0x18 120 120}
      - {series: 'mastaba_ticks_skipped_total{instance="good"}', values: 0x18 10 10}
    promql_expr_test:
      - expr: sum by (instance) (ALERTS{alertname="MastabaTicksSkipped", alertstate="firing"})
        eval_time: 20m
        exp_samples: [{labels: '{instance="bad"}', value: 1}]

  - name: one room of several has just failed, and not one of long ago
    interval: 1m
    input_series:
      - {series: 'mastaba_failed_rooms_total{instance="bad"}', values: 0x18 1 1}
      - {series: 'mastaba_failed_rooms_total{instance="good"}', values: 1x20}
    promql_expr_test:
      - expr: sum by (instance) (ALERTS{alertname="MastabaRoomFailed", alertstate="firing"})
        eval_time: 20m
        exp_samples: [{labels: '{instance="bad"}', value: 1}]

  - name: the only room failed and the server restarted between two scrapes, and not a failure of long ago
    interval: 1m
    input_series:
      - {series: 'mastaba_failed_rooms_total{instance="bad"}', values: 0x20}
      - {series: 'mastaba_failed_rooms_total{instance="good"}', values: 0x20}
      - {series: 'mastaba_last_failure_timestamp_seconds{instance="bad"}', values: 0x18 1100 1100}
      - {series: 'mastaba_last_failure_timestamp_seconds{instance="good"}', values: 0 30x19}
    promql_expr_test:
      - expr: sum by (instance) (ALERTS{alertname="MastabaRoomFailed", alertstate="firing"})
        eval_time: 20m
        exp_samples: [{labels: '{instance="bad"}', value: 1}]

  - name: a crash in a loop that was scraped once, and not a server that never failed
    interval: 1m
    input_series:
      - {series: 'mastaba_last_failure_timestamp_seconds{instance="bad"}', values: 0 stale _x4 350 stale}
      - {series: 'mastaba_last_failure_timestamp_seconds{instance="good"}', values: 0x10}
    promql_expr_test:
      - expr: sum by (instance) (ALERTS{alertname="MastabaRoomFailed", alertstate="firing"})
        eval_time: 10m
        exp_samples: [{labels: '{instance="bad"}', value: 1}]

  - name: a disk error
    interval: 1m
    input_series:
      - {series: 'mastaba_recording_errors_total{instance="bad"}', values: 0x18 1 1}
      - {series: 'mastaba_recording_errors_total{instance="good"}', values: 0 1x19}
    promql_expr_test:
      - expr: sum by (instance) (ALERTS{alertname="MastabaRecordingLost", alertstate="firing"})
        eval_time: 20m
        exp_samples: [{labels: '{instance="bad"}', value: 1}]

  - name: lost ticks
    interval: 1m
    input_series:
      - {series: 'mastaba_recording_lost_ticks_total{instance="bad"}', values: 0x18 90 90}
      - {series: 'mastaba_recording_lost_ticks_total{instance="good"}', values: 0 90x19}
    promql_expr_test:
      - expr: sum by (instance) (ALERTS{alertname="MastabaRecordingLost", alertstate="firing"})
        eval_time: 20m
        exp_samples: [{labels: '{instance="bad"}', value: 1}]

  - name: a disk error before the first scrape, and not one of long ago
    interval: 1m
    input_series:
      - {series: 'mastaba_recording_errors_total{instance="bad"}', values: _x17 1x3}
      - {series: 'mastaba_recording_errors_total{instance="good"}', values: 1x20}
      - {series: 'mastaba_recording_lost_ticks_total{instance="bad"}', values: _x17 0x3}
      - {series: 'mastaba_recording_lost_ticks_total{instance="good"}', values: 0x20}
      - {series: 'process_start_time_seconds{instance="bad"}', values: _x17 1000x3}
      - {series: 'process_start_time_seconds{instance="good"}', values: 0x20}
    promql_expr_test:
      - expr: sum by (instance) (ALERTS{alertname="MastabaRecordingLost", alertstate="firing"})
        eval_time: 20m
        exp_samples: [{labels: '{instance="bad"}', value: 1}]

  - name: ticks lost before the first scrape, and not long ago
    interval: 1m
    input_series:
      - {series: 'mastaba_recording_errors_total{instance="bad"}', values: _x17 0x3}
      - {series: 'mastaba_recording_errors_total{instance="good"}', values: 0x20}
      - {series: 'mastaba_recording_lost_ticks_total{instance="bad"}', values: _x17 90x3}
      - {series: 'mastaba_recording_lost_ticks_total{instance="good"}', values: 90x20}
      - {series: 'process_start_time_seconds{instance="bad"}', values: _x17 1000x3}
      - {series: 'process_start_time_seconds{instance="good"}', values: 0x20}
    promql_expr_test:
      - expr: sum by (instance) (ALERTS{alertname="MastabaRecordingLost", alertstate="firing"})
        eval_time: 20m
        exp_samples: [{labels: '{instance="bad"}', value: 1}]

  - name: a lag that lasts, and not one slow write
    interval: 1m
    input_series:
      - {series: 'mastaba_recording_lag_seconds{instance="bad"}', values: 0x18 3 3}
      - {series: 'mastaba_recording_lag_seconds{instance="good"}', values: 0x19 3}
    promql_expr_test:
      - expr: sum by (instance) (ALERTS{alertname="MastabaRecordingLags", alertstate="firing"})
        eval_time: 20m
        exp_samples: [{labels: '{instance="bad"}', value: 1}]

  - name: changes that stay unstored, and not one that is being written
    interval: 1m
    input_series:
      - {series: 'mastaba_unstored_files{instance="bad"}', values: 0x18 1 1}
      - {series: 'mastaba_unstored_files{instance="good"}', values: 0x19 1}
    promql_expr_test:
      - expr: sum by (instance) (ALERTS{alertname="MastabaChangesUnstored", alertstate="firing"})
        eval_time: 20m
        exp_samples: [{labels: '{instance="bad"}', value: 1}]

  - name: a database that keeps failing, and not one that was locked for a moment
    interval: 1m
    input_series:
      - {series: 'mastaba_database_healthy{instance="bad"}', values: 1x18 0 0}
      - {series: 'mastaba_database_healthy{instance="good"}', values: 1x19 0}
    promql_expr_test:
      - expr: sum by (instance) (ALERTS{alertname="MastabaDatabaseFails", alertstate="firing"})
        eval_time: 20m
        exp_samples: [{labels: '{instance="bad"}', value: 1}]

  - name: a webhook that keeps failing, and not one that is only busy
    interval: 1m
    input_series:
      - {series: 'mastaba_webhook_backlog{instance="bad"}', values: 1x20}
      - {series: 'mastaba_webhook_failures_total{instance="bad"}', values: 0+1x20}
      - {series: 'mastaba_webhook_backlog{instance="good"}', values: 3x20}
      - {series: 'mastaba_webhook_failures_total{instance="good"}', values: 4x20}
    promql_expr_test:
      - expr: sum by (instance) (ALERTS{alertname="MastabaWebhookLags", alertstate="firing"})
        eval_time: 20m
        exp_samples: [{labels: '{instance="bad"}', value: 1}]

  - name: refusals for lack of places, and no others
    interval: 1m
    input_series:
      - {series: 'mastaba_refusals_total{instance="bad", reason="full"}', values: 0+2x20}
      - {series: 'mastaba_refusals_total{instance="good", reason="password"}', values: 0+9x20}
    promql_expr_test:
      - expr: sum by (instance) (ALERTS{alertname="MastabaFull", alertstate="firing"})
        eval_time: 20m
        exp_samples: [{labels: '{instance="bad"}', value: 1}]

  - name: a lease that is not renewed, and not one late renewal
    interval: 1m
    input_series:
      - {series: 'mastaba_fleet_lease_age_seconds{instance="bad"}', values: 0x17 40 100 160}
      - {series: 'mastaba_fleet_lease_age_seconds{instance="good"}', values: 0x19 5}
    promql_expr_test:
      - expr: sum by (instance) (ALERTS{alertname="MastabaLeaseLost", alertstate="firing"})
        eval_time: 20m
        exp_samples: [{labels: '{instance="bad"}', value: 1}]

  - name: a journal that falls behind while the lease holds
    interval: 1m
    input_series:
      - {series: 'mastaba_fleet_journal_lag_seconds{instance="bad"}', values: 0x17 9 20 30}
      - {series: 'mastaba_fleet_journal_lag_seconds{instance="good"}', values: 0.25x20}
    promql_expr_test:
      - expr: sum by (instance) (ALERTS{alertname="MastabaLeaseLost", alertstate="firing"})
        eval_time: 20m
        exp_samples: [{labels: '{instance="bad"}', value: 1}]

  - name: moves that keep failing, and not a single one
    interval: 1m
    input_series:
      - {series: 'mastaba_fleet_failed_moves_total{instance="bad"}', values: 0+1x20}
      - {series: 'mastaba_fleet_failed_moves_total{instance="good"}', values: 0x18 1 1}
    promql_expr_test:
      - expr: sum by (instance) (ALERTS{alertname="MastabaMovesFail", alertstate="firing"})
        eval_time: 20m
        exp_samples: [{labels: '{instance="bad"}', value: 1}]

  - name: a room that another server has just taken, and not one of long ago
    interval: 1m
    input_series:
      - {series: 'mastaba_fleet_lost_rooms_total{instance="bad"}', values: 0x18 1 1}
      - {series: 'mastaba_fleet_lost_rooms_total{instance="good"}', values: 0 1x19}
    promql_expr_test:
      - expr: sum by (instance) (ALERTS{alertname="MastabaRoomLost", alertstate="firing"})
        eval_time: 20m
        exp_samples: [{labels: '{instance="bad"}', value: 1}]
