version: 2

models:
  - name: table_volumes
    description: |
      One row per pipeline, table and UTC day on which it ran, for the last lakeflow_anomaly_weeks: did it move about as
      many rows as it usually does? A stream's quiet day counts as no rows. int_lakeflow__usual_ranges describes how the
      range is found.
    config:
      contract: {enforced: true}
    data_tests:
      - lakeflow_monitor.lakeflow_invariants:
          name: lakeflow_table_volumes_holds
          arguments:
            grain: [pipeline_id, table_name, event_date]
            checks:
              - low_rows <= usual_rows
              - usual_rows <= high_rows + 1
              - is_outside = (rows_affected < low_rows or coalesce(rows_affected > high_rows, false))
            scope: audit
    columns:
      - {name: pipeline_id, data_type: string, description: "{{ doc('lakeflow_pipeline_id') }}"}
      - {name: table_name, data_type: string, description: "{{ doc('lakeflow_table_name') }}"}
      - name: event_date
        data_type: date
        description: The UTC day. A triggered update counts on the day that it started.
      - name: rows_affected
        data_type: bigint
        description: Rows written, upserted and deleted. A refresh that had nothing to do counts none.
      - name: usual_rows
        data_type: bigint
        description: What it usually moves on this weekday, in this kind of refresh. Null until there is enough history.
      - name: low_rows
        data_type: bigint
        description: The fewest rows that are usual. Null without `usual_rows`, for a sparse table, and at a sensitivity of 0.
      - name: high_rows
        data_type: bigint
        description: >
          The most rows that are usual. Null as `low_rows` is, on a weekday that is usually empty, and at the first turn of
          a month that is known.
      - name: is_outside
        data_type: boolean
        description: >
          Whether the rows lie outside that range. Null where the day is not judged: it has no range, lacks some of its
          runs, or is high from catching up or from a person's run.
      - name: is_full_refresh
        data_type: boolean
        description: Whether the day had a full refresh, a full recompute or a snapshot, and so is compared with such days.
      - name: is_sparse
        data_type: boolean
        description: Whether the table's empty days follow no weekly pattern, so that it has no range.
      - {name: pipeline_name, data_type: string, description: "{{ doc('lakeflow_pipeline_name') }}"}
      - {name: owner, data_type: string, description: "{{ doc('lakeflow_owner') }}"}
