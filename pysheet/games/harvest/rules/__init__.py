"""The rules of Harvest: its settings, its positions, and what each step does."""
