"""One self-contained HTML page from the marts."""
