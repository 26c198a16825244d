version: 2

models:
  - name: int_lakeflow__rule_empty_load
    description: One row per top-tier pipeline whose loads have come up empty, where they always had rows.

unit_tests:
  - name: an_empty_load_pages_after_a_week_of_full_ones_once_its_counts_have_had_time_to_arrive
    model: int_lakeflow__rule_empty_load
    overrides: {vars: {lakeflow_inferred_runs: 1}}
    given:
      - input: ref('int_lakeflow__loads')
        format: sql
        rows: |
          select
              pipeline_id, 'u' as update_id, cast(started as timestamp) as started_at, started_at as ended_at, is_empty,
              timestamp '2026-03-12 12:00:00' as observed_until, timestamp '2026-03-11 06:00:00' as last_rows_at
          from (values
              ('emptied', '2026-03-05 06:00:00', false), ('emptied', '2026-03-12 06:00:00', true),
              ('young', '2026-03-06 06:00:00', false), ('young', '2026-03-12 06:00:00', true),
              ('just_ended', '2026-03-01 06:00:00', false), ('just_ended', '2026-03-12 11:56:00', true),
              ('at_times', '2026-03-01 06:00:00', false), ('at_times', '2026-03-09 06:00:00', true),
              ('at_times', '2026-03-12 06:00:00', true)
          ) as loads (pipeline_id, started, is_empty)
    expect:
      rows:
        - {pipeline_id: emptied, severity: page, since: "2026-03-12 06:00:00"}
