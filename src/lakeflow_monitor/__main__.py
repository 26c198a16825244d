from lakeflow_monitor.cli import main

main()
