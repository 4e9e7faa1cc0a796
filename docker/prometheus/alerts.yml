# A rate needs two samples, so no range here is under 5 minutes. That suits scrapes up to 2 minutes apart.
groups:
  - name: mastaba
    rules:
      - alert: MastabaDown
        expr: up{job="mastaba"} == 0
        for: 1m
        labels: {severity: critical}
        annotations: {summary: The server does not answer.}

      - alert: MastabaTicksStopped
        expr: irate(mastaba_ticks_total[5m]) == 0
        for: 1m
        labels: {severity: critical}
        annotations: {summary: The server answers but does not tick. Restart it.}

      - alert: MastabaRestarting
        expr: changes(process_start_time_seconds{job="mastaba"}[15m]) >= 3
        labels: {severity: critical}
        annotations: {summary: The server keeps restarting. Its log says why.}

      - alert: MastabaTicksOverrun
        expr: rate(mastaba_tick_overruns_total[5m]) / rate(mastaba_ticks_total[5m]) > 0.01
        for: 5m
        labels: {severity: warning}
        annotations: {summary: Over 1% of ticks take too long. Move rooms to another server.}

      - alert: MastabaTicksSkipped
        expr: increase(mastaba_ticks_skipped_total[5m]) > 60
        labels: {severity: warning}
        annotations: {summary: Stalls cost over a second of play. Look for a busy or throttled host.}

      - alert: MastabaRoomFailed
        # The counter misses a failure that ends the process, as that of the only room does. The time outlasts it.
        expr: >-
          increase(mastaba_failed_rooms_total[15m]) > 0
          or time() - (max_over_time(mastaba_last_failure_timestamp_seconds[15m]) > 0) < 15 * 60
        labels: {severity: warning}
        annotations: {summary: A room's rules threw or the server crashed. Keep what is in bug-reports/.}

      - alert: MastabaRecordingLost
        # increase() misses what a new process counts before it is first scraped.
        expr: >-
          increase(mastaba_recording_errors_total[5m]) > 0
          or increase(mastaba_recording_lost_ticks_total[5m]) > 0
          or (mastaba_recording_errors_total + mastaba_recording_lost_ticks_total > 0
              and time() - process_start_time_seconds < 5 * 60)
        labels: {severity: warning}
        annotations: {summary: Play goes unrecorded and would not survive a crash. Check the disk.}

      - alert: MastabaRecordingLags
        expr: mastaba_recording_lag_seconds > 2
        for: 1m
        labels: {severity: warning}
        annotations: {summary: The disk does not keep up with the recordings.}

      - alert: MastabaChangesUnstored
        expr: mastaba_unstored_files > 0
        for: 1m
        labels: {severity: critical}
        annotations: {summary: An admin's changes are not on disk and would not survive a restart. Check the disk.}

      - alert: MastabaDatabaseFails
        expr: mastaba_database_healthy == 0
        for: 1m
        labels: {severity: critical}
        annotations: {summary: 'The database is locked, full or damaged, so changes pile up. The log says which.'}

      - alert: MastabaLeaseLost
        expr: mastaba_fleet_lease_age_seconds > 3 or mastaba_fleet_journal_lag_seconds > 3
        for: 1m
        labels: {severity: critical}
        annotations: {summary: "A server does not reach the fleet's database, so its matches would not outlast it."}

      - alert: MastabaMovesFail
        expr: increase(mastaba_fleet_failed_moves_total[10m]) > 3
        labels: {severity: warning}
        annotations: {summary: Rooms cannot be moved. The log says why.}

      - alert: MastabaRoomLost
        expr: increase(mastaba_fleet_lost_rooms_total[15m]) > 0
        labels: {severity: warning}
        annotations: {summary: 'A server was frozen or cut off, and another has taken its room over.'}

      - alert: MastabaWebhookLags
        expr: mastaba_webhook_backlog > 0 and increase(mastaba_webhook_failures_total[5m]) > 0
        for: 10m
        labels: {severity: warning}
        annotations: {summary: The game's backend does not take its results. They wait for it.}

      - alert: MastabaFull
        expr: sum without (reason) (increase(mastaba_refusals_total{reason="full"}[10m])) > 10
        labels: {severity: warning}
        annotations: {summary: Players are turned away for lack of places.}
