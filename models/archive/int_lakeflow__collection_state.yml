version: 2

models:
  - name: int_lakeflow__collection_state
    description: One row per source that was ever listed. Collection rewrites it after the rows that it describes.
    columns:
      - {name: source_name, description: "{{ doc('lakeflow_source_name') }}"}
      - {name: source_kind, description: "{{ doc('lakeflow_source_kind') }}"}
      - {name: location, description: "{{ doc('lakeflow_location') }}"}
      - {name: found_by, description: "{{ doc('lakeflow_found_by') }}"}
      - name: status
        description: As in source_status, or removed.
      - name: reason
        description: As in source_status.
      - {name: status_since, description: "{{ doc('lakeflow_status_since') }}"}
      - {name: collected_at, description: "{{ doc('lakeflow_collected_at') }}"}
      - {name: last_read_at, description: "{{ doc('lakeflow_last_read_at') }}"}
      - {name: last_event_at, description: "{{ doc('lakeflow_last_event_at') }}"}
      - {name: observed_until, description: "{{ doc('lakeflow_observed_until') }}"}
      - {name: swept_at, description: "{{ doc('lakeflow_swept_at') }}"}
      - name: archive_loaded_at
        description: >
          The archive's newest loaded_at when this row was written. An older one now means that events were lost.
      - name: signature
        description: A digest of what the source reads. When it changes, the source is read whole.
      - name: fingerprint
        description: A digest of the rows that the last read gave.
      - name: pipeline_ids
        description: The pipelines that the source has brought, one a line.
      - name: file_marks
        description: A digest of the path, size and time of each file that was read, one a line.
      - name: history_read_to
        description: How far back the backfill or sweep that is under way has got. Null when there is none.
      - name: slice_seconds
        description: The length of the next slice of history. Null for a source that is read whole.
      - name: history_paused_until
        description: Until when no slice is read, because one killed a build. Otherwise null.
      - name: longest_slice_seconds
        description: A quarter of the slice that killed a build. Null if none has, and after a full refresh.
      - name: longest_slice_from
        description: How far back that limit holds.
