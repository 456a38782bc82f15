groups:
  - name: mapslake
    rules:
      - alert: LakeDown
        expr: up{job="mapslake"} == 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: The API or the lake's database does not answer.

      - alert: NothingIsRunning
        expr: time() - max(mapslake_stage_success_timestamp_seconds{stage="download"}) > 2 * 86400
        labels: {severity: critical}
        annotations:
          summary: No download has succeeded for two days. See whether the scheduler is running.

      - alert: DatasetFailed
        expr: mapslake_incidents{kind="failure"} > 0
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.dataset }} failed. `mapslake alerts` says why."

      # One alert, however many datasets it hits. Airflow retries for about 40 minutes.
      - alert: Outage
        expr: count(count by (dataset) (mapslake_incidents{kind="outage"})) > 0
        for: 1h
        labels: {severity: warning}
        annotations:
          summary: "An outage has stopped {{ $value }} datasets."

      - alert: RunPastDeadline
        expr: mapslake_incidents{kind="late"} > 0
        labels: {severity: warning}
        annotations:
          summary: "A run of {{ $labels.dataset }} is stuck, or was killed."

      - alert: DatasetOverdue
        expr: mapslake_dataset_overdue == 1
        labels: {severity: info}
        annotations:
          summary: "{{ $labels.dataset }} should have a later period by now."

      - alert: SlowRebuild
        expr: mapslake_stage_last_work_seconds{stage=~"refresh_gold|build"} > 600
        labels: {severity: info}
        annotations:
          summary: "Rebuilding {{ $labels.dataset }} took {{ $value | humanizeDuration }}."

      - alert: SlowApi
        expr: >-
          histogram_quantile(0.95, sum by (le) (
          rate(mapslake_api_request_seconds_bucket{route!~"get_extract|get_metrics|download_release"}[10m])
          )) > 0.1
        for: 15m
        labels: {severity: info}
        annotations:
          summary: The API's 95th percentile is above 100 ms.

      - alert: DiskFilling
        expr: 1 - mapslake_disk_free_bytes / mapslake_disk_size_bytes > 0.7
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: "The lake's disk is {{ $value | humanizePercentage }} full."
