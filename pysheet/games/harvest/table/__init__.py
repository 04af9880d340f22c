"""Harvest at the table: what is typed and clicked, and what is shown."""
