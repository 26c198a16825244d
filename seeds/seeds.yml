version: 2

anchors:
  # Our loader adds these three. As a package and on dbt 2, dbt's own loads the files, and the tables do not have them.
  - &line_number {name: line_number, description: "The line of the file on which the row starts, as an editor counts."}
  - &reading_problem {name: reading_problem, description: "What is wrong with the line, and the fix. Null when nothing is."}
  - &refused_text
    name: refused_text
    description: The line, where its cells cannot be trusted and are left out, or a star where no line can be read. Otherwise null.
  - &settings_columns
    - {name: pipeline_id, description: The pipeline that the row is for. It outranks a row that gives only the name.}
    - {name: pipeline_name, description: "Its newest name, where no id is given. A star stands for any text."}
    - {name: owner, description: Who is notified.}
    - name: tier
      description: >
        Any label. The one in `lakeflow_top_tier` pages for silence of any kind, and those in `lakeflow_ticket_tiers` never page.
        With a tier, a job's runs page even in development mode.
    - {name: expected_interval_minutes, description: "How often it should succeed or, if continuous, report."}
    - {name: heartbeat_seconds, description: How often a gateway's tables report. It outranks the gateway's own setting.}
    - {name: paired_gateway, description: "For an ingestion pipeline, the id or name of its gateway."}
    - {name: muted_until, description: "No alert shows before this time, in UTC. A date alone is the start of that day."}
    - {name: retired, description: "True for a pipeline or a table that is not expected to run again."}
    - {name: max_dropped_share, description: "Pages when a table drops more of a day's rows than this, from 0 to 1."}
    - {name: max_lag_seconds, description: Pages when a table is further behind than this.}
    - name: table_name
      description: >
        Makes the row one for a table, by its whole name or its last parts. A star stands for any text. Only the promise,
        the limits, the sensitivity and retired of such a row apply.
    - {name: schedule, description: "When a run is due, as cron or Quartz."}
    - {name: timezone, description: "The schedule's time zone, such as Europe/Berlin. UTC by default."}
    - {name: grace_minutes, description: How long after it is due a run may still succeed.}
    - {name: continuous, description: "Whether it runs continuously, whatever its log says."}
    - {name: workspace_id, description: "Keeps the row to the pipelines of this workspace. In a spreadsheet, format it as text."}
    - {name: depends_on, description: "The names or ids of the pipelines that it reads from, separated by commas or semicolons."}
    - {name: anomaly_sensitivity, description: "1 is the default, 2 finds smaller changes, 0.5 only larger ones, and 0 none."}
    - {name: environment, description: Where it runs. One that is in `lakeflow_non_production` raises tickets at most.}
    - *line_number
    - *reading_problem
    - *refused_text

seeds:
  - name: pipeline_settings
    description: >
      What the events cannot tell, one row per pipeline, pattern or table. Every column is optional, and so is every row.
      A column named `note` is yours, and is ignored.
    config:
      # Leaves the table name free for the seed of a project that installs the package.
      alias: lakeflow_pipeline_settings
    columns: *settings_columns

  - name: sample_settings
    description: The settings of the simulated sample fleet. Only the demo target has them.
    config:
      enabled: "{{ (target.profile_name == 'lakeflow_monitor' and target.name == 'demo') | as_bool }}"
    columns: *settings_columns

  - name: error_categories
    description: Sorts errors into categories by the words in them. The patterns and steps are model-written.
    config:
      alias: lakeflow_error_categories
    columns:
      - {name: priority, description: "Where several patterns match equally well, the lowest number wins."}
      - name: pattern
        description: >
          Text to find in the error's class or message, in any case. It is not a regex. Only a pattern with a slash, such
          as /vendor_drop, is looked for in the paths that a message quotes.
      - {name: category, description: The kind of error.}
      - {name: first_step, description: What to try first.}
      - *line_number
      - *reading_problem
      - *refused_text
