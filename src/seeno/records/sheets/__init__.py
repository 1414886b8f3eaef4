"""Games as spreadsheets: a row for each turn. ``docs/sheets.md`` describes the columns."""
