version: 2

models:
  - name: int_lakeflow__rule_table_overdue
    description: >
      One row per table that has missed its own promise or rhythm, and one for a pipeline with many of them, which alerts for them.

unit_tests:
  - name: overdue_tables_page_one_by_one_until_they_are_many
    model: int_lakeflow__rule_table_overdue
    overrides: {vars: {lakeflow_table_pages: 1}}
    given:
      - input: ref('int_lakeflow__overdue_tables')
        format: csv
        rows: |
          pipeline_id,table_name,severity,overdue_reason
          few,late,page,Late.
          few,broken,page,Late.
          many,a,ticket,Late.
          many,b,ticket,Later.
      - input: ref('int_lakeflow__table_status')
        format: csv
        rows: |
          pipeline_id,table_name,is_broken,fault_severity
          few,late,false,page
          few,on_time,false,page
          few,broken,true,page
          many,a,false,page
          many,b,false,page
    expect:
      rows:
        - {pipeline_id: few, table_name: late, may_alert: true, reason: Late.}
        - {pipeline_id: few, table_name: broken, may_alert: false, reason: Late.}
        - {pipeline_id: many, table_name: a, may_alert: false, reason: Late.}
        - {pipeline_id: many, table_name: b, may_alert: false, reason: Later.}
        - {pipeline_id: many, table_name: null, may_alert: true, reason: "2 tables are overdue, among them a. Late."}
