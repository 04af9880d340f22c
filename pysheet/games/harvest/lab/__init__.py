"""Harvest in the lab: its bots, its metrics and its compiled kernel."""
