"""Names a seed that is not UTF-8. dbt stops at one with a traceback, and without its name."""

from tools import ROOT

for seed in sorted((ROOT / "seeds").glob("*.csv")):
    try:
        seed.read_text(encoding="utf-8")
    except UnicodeDecodeError:
        raise SystemExit(f'seeds/{seed.name} is not UTF-8. Save it again as "CSV UTF-8".') from None
