"""LibreOffice Calc as a host. `relay` runs beside it, under LibreOffice's own Python."""
