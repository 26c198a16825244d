{{ lakeflow_monitor.log_reader(after=ref('int_lakeflow__read_plan')) }}
