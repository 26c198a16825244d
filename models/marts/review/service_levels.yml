version: 2

models:
  - name: service_levels
    description: |
      One row per pipeline and UTC day: did it keep its promise, and for how long was it unavailable? It covers today and
      the lakeflow_service_level_days before. Over several rows, sum first and then divide, as the analysis
      service_level_by_owner does, and keep the rows where is_production is false apart.

      **Promises.** Each run is judged by the trigger that the pipeline's job had when it was due. So a new schedule, a move to
      another job or a job's deletion leaves the earlier days as they were. The runs that a paused job skips are missed.

      **Runs.** A run counts on the day that it was due, once it is met or its grace has run out. Any completed update meets
      it, even a partial refresh or a person's run. A validation does not. An interval makes one run due after each success,
      and one more for each interval that passes without one. Runs less than half an interval apart count once per interval.

      **Minutes.** Snoozes and mutes change nothing. A pipeline is unavailable:

      - from an incident's first failure until it is resolved, unless all its runs were attended;
      - from the end of a missed run's grace until the next success, or until nothing is promised any more;
      - without a promise, from when it is overdue by its usual rhythm until the next success. A wait that recurs at the
        same time of the next or last day, or of another week, is a night or a weekend. Runs by hand make no rhythm;
      - if continuous, between updates, and from lakeflow_startup_minutes into a start until it runs;
      - from a gateway's third missed heartbeat, or the end of a continuous pipeline's interval, until any flow reports.

      **Lifetimes.** A pipeline is observed from its first event until observed_until, its deletion, the day that it turns
      dormant or, if the settings retire it, its last event. Excluded pipelines have no rows. After a redeploy, the old id
      hands over at the new id's first update, so group by pipeline_name to see them as one. The new id's first success
      meets a run that was due of the old one and ends its open incident. Until then the new id is unavailable too.

      **Limits.**

      - Today's settings and default grace judge every past day, so copy a month's figures if they must not change.
      - A job is known while it has run the pipeline within lakeflow_system_table_days, so keep that above
        lakeflow_service_level_days.
      - Past waits are judged by today's rhythm, and not at all once the pipeline has none. Its first weekend counts
        against it until a second one shows the habit.
      - One table's failure in a live update, its stall or its own promise does not count. Nor does a stuck triggered
        update, until it misses a run.
      - On the day of a redeploy, an interval's run that falls due after the handover counts for neither id.
      - A silence that begins and ends within one clock hour is seen only in a gateway.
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
        description: >
          What it was held to that day: schedule, interval, silence for the interval of a continuous pipeline, or inferred for
          its usual rhythm. Null for none. If that changed during the day, it is the last schedule or interval.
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
      - {name: environment, data_type: string, description: "{{ doc('lakeflow_environment') }}"}
      - name: is_production
        data_type: boolean
        description: False where environment is one of lakeflow_non_production. Leave those rows out of an owner's totals.
