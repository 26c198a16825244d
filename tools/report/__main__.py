import sys

from tools import ROOT

# A clone need not have installed its own package.
sys.path.insert(0, str(ROOT / "src"))

from lakeflow_monitor.cli import run

sys.exit(run(["report", *sys.argv[1:]]))
