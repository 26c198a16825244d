version: 2

anchors:
  # See macros/seeds/seed.sql. As a package, dbt's own loader reads these files, and needs the real delimiter.
  - &whole_lines "{{ '\x1f' if project_name == 'lakeflow_monitor' else ',' }}"
  - &settings_columns
    - {name: pipeline_id, description: The pipeline that the row is for. It outranks a row that gives only the name.}
    - {name: pipeline_name, description: "Its newest name, where no id is given. The row applies to all of that name."}
    - {name: owner, description: Who is told.}
    - {name: tier, description: Any label. An unreadable source pages for the one in `lakeflow_top_tier`.}
    - {name: expected_interval_minutes, description: How often a triggered pipeline should succeed.}
    - {name: heartbeat_seconds, description: How often a gateway's tables report. It outranks the gateway's own setting.}
    - {name: paired_gateway, description: "For an ingestion pipeline, the id or name of its gateway."}
    - {name: muted_until, description: "No alert shows before this time, in UTC."}
    - {name: retired, description: True for a pipeline that is not expected to run again.}
    - {name: max_dropped_share, description: "Pages when a table drops more of a day's rows than this, from 0 to 1."}
    - {name: max_lag_seconds, description: Pages when a table is further behind than this.}

seeds:
  - name: pipeline_settings
    description: What the events cannot tell, one row per pipeline. Every column is optional, and so is every row.
    config:
      # Leaves the table name free for the seed of a project that installs the package.
      alias: lakeflow_pipeline_settings
      meta: {as_text: true, has_problems_listed: true}
      delimiter: *whole_lines
    columns: *settings_columns

  - name: sample_settings
    description: The settings of the simulated sample fleet. Only the demo target has them.
    config:
      enabled: "{{ (target.profile_name == 'lakeflow_monitor' and target.name == 'demo') | as_bool }}"
      meta: {as_text: true}
      delimiter: *whole_lines
    columns: *settings_columns

  - name: error_categories
    description: Sorts errors into categories by the words in them. The patterns and steps are model-written.
    config:
      alias: lakeflow_error_categories
      meta: {as_text: true}
      delimiter: *whole_lines
    columns:
      - {name: priority, description: "Where several patterns match equally well, the lowest number wins."}
      - {name: pattern, description: "Text to find in the error's class or message, in any case. It is not a regex."}
      - {name: category, description: The kind of error.}
      - {name: first_step, description: What to try first.}
