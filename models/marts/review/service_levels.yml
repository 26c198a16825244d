version: 2

models:
  - name: service_levels
    description: >
      One row per pipeline and UTC day: did it keep its promise, and for how long was it unavailable? It covers today and
      the lakeflow_service_level_days before.
    config:
      contract: {enforced: true}
    data_tests:
      - lakeflow_monitor.lakeflow_invariants:
          name: lakeflow_service_levels_holds
          arguments:
            grain: [pipeline_id, service_date]
            checks:
              - runs_met between 0 and runs_due
              - minutes_observed between 0 and 1440
              - minutes_unavailable between 0 and minutes_observed + 1e-6
              - incidents_recovered <= incidents
              - recovery_minutes >= 0
            scope: audit
    columns:
      - {name: pipeline_id, data_type: string, description: "{{ doc('lakeflow_pipeline_id') }}"}
      - {name: pipeline_name, data_type: string, description: "{{ doc('lakeflow_pipeline_name') }}"}
      - {name: owner, data_type: string, description: "{{ doc('lakeflow_owner') }}"}
      - {name: tier, data_type: string, description: "{{ doc('lakeflow_tier') }}"}
      - name: service_date
        data_type: date
        description: The UTC day.
      - name: promise
        data_type: string
        description: What it is held to, which is schedule, interval, or silence for the interval of a continuous pipeline. Null for none.
      - name: runs_due
        data_type: bigint
        description: Runs due that day that were met, or whose grace has run out. Null without a schedule or an interval between runs.
      - name: runs_met
        data_type: bigint
        description: Those of runs_due that a success met within the grace.
      - name: minutes_observed
        data_type: double
        description: The minutes of the day in which the pipeline existed, was not retired, and its log is known.
      - name: minutes_unavailable
        data_type: double
        description: Those of minutes_observed in which it was failing, overdue, down or silent. Overlaps count once.
      - name: availability
        data_type: double
        description: The share of minutes_observed in which it was available. For several rows, divide the sums of the minutes.
      - name: incidents
        data_type: bigint
        description: Incidents that began that day, apart from attended_incidents.
      - name: incidents_recovered
        data_type: bigint
        description: Those of incidents that have ended, on whichever day.
      - name: recovery_minutes
        data_type: double
        description: The whole length of incidents_recovered, summed. Divide its sum by theirs for the mean time to recover.
      - name: attended_incidents
        data_type: bigint
        description: Incidents that began that day and hold only a person's own or development runs. They count toward nothing else.
      - {name: workspace_id, data_type: string, description: "{{ doc('lakeflow_workspace_id') }}"}
