"""The mole game at the table: what is typed and clicked, and what is shown."""
