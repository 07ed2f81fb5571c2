"""The spreadsheet table: blackjack in formulas that Excel 2007 has."""
