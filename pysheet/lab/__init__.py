"""The playtest lab: what a rule change does, from many games played by bots."""
