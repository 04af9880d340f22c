"""The places where a workbook can live: a file, Excel, or LibreOffice Calc."""
