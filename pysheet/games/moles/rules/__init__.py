"""The rules of the mole game: its settings, its positions, and what each step does."""
