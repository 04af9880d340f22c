"""Pictures of a game that need no spreadsheet: PDF and the terminal."""
