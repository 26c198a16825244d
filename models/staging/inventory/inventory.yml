version: 2

models:
  - name: stg_lakeflow__pipelines_reading
    description: &reading >
      One part of Databricks' inventory as it was last read, with one row that says how that went. It is empty for a part
      that is not in use. Each part has a model of its own, so that one that fails costs neither the others nor the alerts.
  - {name: stg_lakeflow__jobs_reading, description: *reading}
  - {name: stg_lakeflow__workspaces_reading, description: *reading}
  - {name: stg_lakeflow__lineage_reading, description: *reading}

  - name: stg_lakeflow__inventory
    description: >
      One row per thing that Databricks' inventory lists, and per part of it that cannot be read. Such a part keeps the
      rows of its last reading.
    columns:
      - {name: part, description: "pipelines, jobs, workspaces or lineage."}
      - {name: fields, description: "What the monitor uses of the row, as JSON."}
      - {name: problem, description: "Why the part cannot be read. Null on a row that was read."}

  - name: stg_lakeflow__listed_pipelines
    description: One row per pipeline in the inventory, typed.
    columns:
      - {name: deleted_at, description: "Null unless it was deleted by the clock."}

  - name: stg_lakeflow__job_changes
    description: >
      One row per pipeline, job that has run it lately, and change of that job, typed. A trigger that is not known is
      null.
    columns:
      - {name: periods, description: "The job's rows in the pipeline's timeline: one for each update and hour of it."}
      - {name: is_paused, description: "Whether the job is paused, or the trigger that is shown. Of several, one that runs comes first."}
      - {name: has_unread_trigger, description: "Whether it may well run by the clock, and yet no schedule or period could be read."}
      - {name: running_triggers, description: "Its schedules, periods and continuous triggers that are not paused."}

  - name: stg_lakeflow__workspaces
    description: One row per workspace whose address is known, from lakeflow_workspace_urls or else the inventory.
