version: 2

models:
  - name: int_lakeflow__faults
    description: >
      One row per fault that a rule has found, whether or not it may alert yet. Each rule in this folder selects
      these columns. Health and alerts are both read from them.
    columns:
      - {name: rule, description: "The rule's name, which is also its file's."}
      - {name: severity, description: "page or ticket. A cause, or its pipeline's urgency, can still make a page a ticket."}
      - name: may_alert
        description: False while the fault gets time to clear, or another alert stands for it. It shows in health all the same.
      - name: impairs
        description: >
          `pipeline` if the whole pipeline does not deliver, so that the fault can explain those downstream. `table` for a fault
          of one table. `monitor` if we cannot see. `nothing` if the pipeline still delivers.
      - name: cause_rank
        description: >
          Of a pipeline's faults with a rank, the first that impairs the pipeline stands for those after it: pages first, and
          then the lowest rank. Null for a fault that neither hides another nor is hidden.
      - name: is_silence
        description: Whether the fault rests on events not arriving. Such a fault does not count while the monitor is stale.
      - {name: may_follow_upstream, description: Whether a fault upstream can explain it.}
      - name: failure_key
        description: >
          The incident's id or the failed table's name, if it is about a failure. It can then share its page with others of
          the same error, or be part of an outage.
      - name: health
        description: The health that it gives its pipeline, or null for none. A pipeline that pages must get one from some fault.
      - {name: health_rank, description: "Of a pipeline's faults, the lowest gives its health. Failing is 1, and an anomaly 14."}
      - {name: health_reason, description: What run_health then says.}
      - name: first_step
        description: >
          What to do first, in a sentence or two that can be read in a chat message. Never null. It warns of a step, or a wait,
          that can lose data. A failure takes that of its error's category, if it has one.
      - {name: pipeline_id, description: Null for a fault of no one pipeline.}
      - {name: table_name, description: Null for a fault of no one table.}
      - name: subject
        description: >
          What tells this alert from others of its rule and pipeline, or '' for nothing. The three make its id, so it must
          not change while the fault lasts.
      - {name: update_id, description: "The update to link to, if any."}
      - {name: since, description: When the fault began.}
      - {name: reason, description: What the alert says.}
      - {name: observed_value, description: The figure that broke the rule.}
      - {name: threshold, description: "The limit that it broke, if there is one."}
      - {name: unit, description: The unit of both.}

  - name: int_lakeflow__pipeline_health
    description: "One row per pipeline: the health that its worst fault gives it, and why."

  - name: int_lakeflow__rule_results
    description: One row per fault that may alert, less those that another fault of the same pipeline explains.
    columns:
      - {name: stops_pipeline, description: "Whether it keeps the whole pipeline from delivering, and so can explain a fault downstream."}
      - {name: is_missed_run, description: Whether it is a silence of the whole pipeline that an upstream can explain.}

unit_tests:
  - name: health_is_that_of_the_worst_fault
    model: int_lakeflow__pipeline_health
    given:
      - input: ref('int_lakeflow__pipelines')
        format: csv
        rows: |
          pipeline_id,coverage,source_name
          a,unreadable,log
          b,read,log
          c,read,log
          d,read,log
          e,read,log
          f,read,log
      - input: ref('int_lakeflow__pipeline_status')
        format: csv
        rows: |
          pipeline_id,update_id,is_live
          a,u,true
          b,u,true
          c,u,true
          d,u,true
          e,u,true
          f,,false
      - input: ref('int_lakeflow__faults')
        format: csv
        rows: |
          pipeline_id,impairs,table_name,may_alert,health,health_rank,health_reason
          a,pipeline,,true,failing,1,Failed.
          b,pipeline,,true,overdue,4,Late.
          b,pipeline,t,false,failing,1,Failed.
          b,table,t,false,degraded,7,T failed.
          b,table,s,false,degraded,7,S failed.
          c,table,s,true,degraded,10,S lags.
          c,table,t,true,degraded,10,T lags.
          c,table,t,true,degraded,6,T failed.
          c,nothing,r,true,degraded,14,R is odd.
          d,nothing,,true,,,
    expect:
      rows:
        - {pipeline_id: a, health: unmonitored, health_reason: Source log is unreadable.}
        - {pipeline_id: b, health: failing, health_reason: Failed.}
        - {pipeline_id: c, health: degraded, health_reason: 2 tables have a fault. T failed.}
        - {pipeline_id: d, health: healthy, health_reason: An update is under way.}
        - {pipeline_id: e, health: healthy, health_reason: An update is under way.}
        - {pipeline_id: f, health: unknown, health_reason: It has had no real update yet.}

  - name: a_pipelines_first_fault_stands_for_the_ranked_ones_after_it
    model: int_lakeflow__rule_results
    given:
      - input: ref('int_lakeflow__faults')
        format: csv
        rows: |
          pipeline_id,rule,severity,may_alert,impairs,cause_rank
          a,update_failed,page,true,pipeline,1
          a,overdue,page,true,pipeline,4
          a,table_overdue,page,true,table,7
          a,lag,page,true,table,
          b,update_failed,ticket,true,pipeline,1
          b,overdue,page,true,pipeline,4
          c,update_failed,ticket,true,pipeline,1
          c,table_overdue,page,true,table,7
          d,update_failed,page,false,pipeline,1
          d,overdue,page,true,pipeline,4
      - {input: ref('int_lakeflow__pipelines'), rows: []}
      - {input: ref('int_lakeflow__pipeline_status'), rows: []}
      - {input: ref('int_lakeflow__links'), rows: []}
    expect:
      rows:
        - {pipeline_id: a, rule: update_failed}
        - {pipeline_id: a, rule: lag}
        - {pipeline_id: b, rule: overdue}
        - {pipeline_id: c, rule: update_failed}
        - {pipeline_id: c, rule: table_overdue}
        - {pipeline_id: d, rule: overdue}
