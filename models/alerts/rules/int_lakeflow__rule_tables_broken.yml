version: 2

models:
  - name: int_lakeflow__rule_tables_broken
    description: >
      One row per pipeline with so many stalled or failed tables that they are one fault.

unit_tests:
  - name: more_than_ten_broken_tables_are_one_alert
    model: int_lakeflow__rule_tables_broken
    given:
      - input: ref('int_lakeflow__table_status')
        format: csv
        rows: |
          pipeline_id,table_name,status,is_broken,broken_table_count,broken_at
          many,b,stalled,true,11,2026-03-01 09:00:00
          many,c,failed,true,11,2026-03-01 10:00:00
          many,a,active,false,11,2026-03-01 08:00:00
          few,d,stalled,true,10,2026-03-01 09:00:00
      - {input: ref('int_lakeflow__diagnoses'), rows: []}
    expect:
      rows:
        - pipeline_id: many
          since: "2026-03-01 09:00:00"
          reason: "2 tables are stalled or failed, among them b."
          is_silence: false
