"""The subcommands for whoever has been paged: status, ack, snooze and unsnooze."""
