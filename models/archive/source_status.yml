version: 2

models:
  - name: source_status
    description: One row per source, as the last collection left it.
    config:
      contract: {enforced: true}
    data_tests:
      - lakeflow_monitor.lakeflow_invariants:
          name: lakeflow_source_status_holds
          arguments:
            grain: [source_name]
            checks:
              - status in ('ok', 'empty', 'unreadable', 'disabled')
    columns:
      - {name: source_name, data_type: string, description: "{{ doc('lakeflow_source_name') }}"}
      - {name: source_kind, data_type: string, description: "{{ doc('lakeflow_source_kind') }}"}
      - {name: location, data_type: string, description: "{{ doc('lakeflow_location') }}"}
      - {name: found_by, data_type: string, description: "{{ doc('lakeflow_found_by') }}"}
      - name: status
        data_type: string
        description: ok, empty, unreadable or disabled.
      - name: reason
        data_type: string
        description: Why the source was not read, or what was amiss in the last read. Null when all is well.
      - {name: status_since, data_type: timestamp, description: "{{ doc('lakeflow_status_since') }}"}
      - {name: last_read_at, data_type: timestamp, description: "{{ doc('lakeflow_last_read_at') }}"}
      - name: last_event_at
        data_type: timestamp
        description: "The newest event that was not in the future when it was read. This is the source's position."
      - {name: observed_until, data_type: timestamp, description: "{{ doc('lakeflow_observed_until') }}"}
      - {name: swept_at, data_type: timestamp, description: "{{ doc('lakeflow_swept_at') }}"}
      - {name: collected_at, data_type: timestamp, description: "{{ doc('lakeflow_collected_at') }}"}
      - name: is_read_in_slices
        data_type: boolean
        description: Whether its history is read in slices, over several builds, and never whole.
      - name: backfilled_to
        data_type: timestamp
        description: While its history is loading, the time back to which it is complete. Null once all of it is in.
      - name: swept_to
        data_type: timestamp
        description: While a sweep in slices is under way, the time back to which it has checked. Otherwise null.
