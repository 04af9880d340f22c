"""The sheets of a game: how they are built, read and drawn."""
