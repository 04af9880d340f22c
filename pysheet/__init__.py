"""Turn a workbook into the table for a board game."""
