# For `promtool test rules`. In each case the alert fires for the instance "bad" alone.
rule_files: [../../../docker/prometheus/alerts.yml]
evaluation_interval: 30s

tests:
  - name: a server that is gone for a minute, and not one missed scrape
    interval: 30s
    input_series:
      - {series: 'up{job="mastaba", instance="bad"}', values: 1 1 0x20}
      - {series: 'up{job="mastaba", instance="good"}', values: 1x19 0 1}
      - {series: 'up{job="other", instance="good"}', values: 0x21}
    promql_expr_test:
      - expr: sum by (instance) (ALERTS{alertname="MastabaDown", alertstate="firing"})
        eval_time: 10m
        exp_samples: [{labels: '{instance="bad"}', value: 1}]

  - name: ticks that stand still
    interval: 30s
    input_series:
      - {series: 'mastaba_ticks_total{instance="bad"}', values: 500x20}
      - {series: 'mastaba_ticks_total{instance="good"}', values: 0+1800x20}
    promql_expr_test:
      - expr: sum by (instance) (ALERTS{alertname="MastabaTicksStopped", alertstate="firing"})
        eval_time: 10m
        exp_samples: [{labels: '{instance="bad"}', value: 1}]

  - name: three restarts, and not one
    interval: 30s
    input_series:
      - {series: 'process_start_time_seconds{job="mastaba", instance="bad"}', values: 1x4 2x4 3x4 4x9}
      - {series: 'process_start_time_seconds{job="mastaba", instance="good"}', values: 1x9 2x12}
    promql_expr_test:
      - expr: sum by (instance) (ALERTS{alertname="MastabaRestarting", alertstate="firing"})
        eval_time: 10m
        exp_samples: [{labels: '{instance="bad"}', value: 1}]

  - name: 2% of ticks overrun, and not 0.5%
    interval: 30s
    input_series:
      - {series: 'mastaba_ticks_total{instance="bad"}', values: 0+1800x20}
      - {series: 'mastaba_tick_overruns_total{instance="bad"}', values: 0+36x20}
      - {series: 'mastaba_ticks_total{instance="good"}', values: 0+1800x20}
      - {series: 'mastaba_tick_overruns_total{instance="good"}', values: 0+9x20}
    promql_expr_test:
      - expr: sum by (instance) (ALERTS{alertname="MastabaTicksOverrun", alertstate="firing"})
        eval_time: 10m
        exp_samples: [{labels: '{instance="bad"}', value: 1}]

  - name: a stall of two seconds, and not a hiccup
    interval: 30s
    input_series:
      - {series: 'mastaba_ticks_skipped_total{instance="bad"}', values: 0x15 120x5}
      - {series: 'mastaba_ticks_skipped_total{instance="good"}', values: 0x15 10x5}
    promql_expr_test:
      - expr: sum by (instance) (ALERTS{alertname="MastabaTicksSkipped", alertstate="firing"})
        eval_time: 10m
        exp_samples: [{labels: '{instance="bad"}', value: 1}]

  - name: a room that has just failed, and not one of long ago
    interval: 30s
    input_series:
      - {series: 'mastaba_failed_rooms_total{instance="bad"}', values: 0x15 1x5}
      - {series: 'mastaba_failed_rooms_total{instance="good"}', values: 1x20}
    promql_expr_test:
      - expr: sum by (instance) (ALERTS{alertname="MastabaRoomFailed", alertstate="firing"})
        eval_time: 10m
        exp_samples: [{labels: '{instance="bad"}', value: 1}]

  - name: a disk error
    interval: 30s
    input_series:
      - {series: 'mastaba_recording_errors_total{instance="bad"}', values: 0x15 1x5}
      - {series: 'mastaba_recording_errors_total{instance="good"}', values: 0 1x20}
    promql_expr_test:
      - expr: sum by (instance) (ALERTS{alertname="MastabaRecordingLost", alertstate="firing"})
        eval_time: 10m
        exp_samples: [{labels: '{instance="bad"}', value: 1}]

  - name: lost ticks
    interval: 30s
    input_series:
      - {series: 'mastaba_recording_lost_ticks_total{instance="bad"}', values: 0x15 90x5}
      - {series: 'mastaba_recording_lost_ticks_total{instance="good"}', values: 0 90x20}
    promql_expr_test:
      - expr: sum by (instance) (ALERTS{alertname="MastabaRecordingLost", alertstate="firing"})
        eval_time: 10m
        exp_samples: [{labels: '{instance="bad"}', value: 1}]

  - name: a lag that lasts, and not one slow write
    interval: 30s
    input_series:
      - {series: 'mastaba_recording_lag_seconds{instance="bad"}', values: 3x20}
      - {series: 'mastaba_recording_lag_seconds{instance="good"}', values: 0x19 3}
    promql_expr_test:
      - expr: sum by (instance) (ALERTS{alertname="MastabaRecordingLags", alertstate="firing"})
        eval_time: 10m
        exp_samples: [{labels: '{instance="bad"}', value: 1}]

  - name: refusals for lack of places, and no others
    interval: 30s
    input_series:
      - {series: 'mastaba_refusals_total{instance="bad", reason="full"}', values: 0+1x20}
      - {series: 'mastaba_refusals_total{instance="good", reason="password"}', values: 0+9x20}
    promql_expr_test:
      - expr: sum by (instance) (ALERTS{alertname="MastabaFull", alertstate="firing"})
        eval_time: 10m
        exp_samples: [{labels: '{instance="bad"}', value: 1}]

  - name: a lease that stays lost, and not a short outage
    interval: 30s
    input_series:
      - {series: 'mastaba_fleet_lease_age_seconds{instance="bad"}', values: 0+30x20}
      - {series: 'mastaba_fleet_lease_age_seconds{instance="good"}', values: 0x19 9}
    promql_expr_test:
      - expr: sum by (instance) (ALERTS{alertname="MastabaLeaseLost", alertstate="firing"})
        eval_time: 10m
        exp_samples: [{labels: '{instance="bad"}', value: 1}]

  - name: moves that keep failing, and not one
    interval: 30s
    input_series:
      - {series: 'mastaba_fleet_failed_moves_total{instance="bad"}', values: 0+1x20}
      - {series: 'mastaba_fleet_failed_moves_total{instance="good"}', values: 0x10 1x9}
    promql_expr_test:
      - expr: sum by (instance) (ALERTS{alertname="MastabaMovesFail", alertstate="firing"})
        eval_time: 10m
        exp_samples: [{labels: '{instance="bad"}', value: 1}]

  - name: a room that was taken over
    interval: 30s
    input_series:
      - {series: 'mastaba_fleet_lost_rooms_total{instance="bad"}', values: 0x10 1x9}
      - {series: 'mastaba_fleet_lost_rooms_total{instance="good"}', values: 0x20}
    promql_expr_test:
      - expr: sum by (instance) (ALERTS{alertname="MastabaRoomLost", alertstate="firing"})
        eval_time: 10m
        exp_samples: [{labels: '{instance="bad"}', value: 1}]
