"""A workbook file, edited in place.

openpyxl reads the cells. It does not save them, since it writes a whole new workbook and leaves out
whatever it has no model for. Here a press changes only the XML of the cells that it writes, and
every other part of the file goes back as it came.
"""
