"""Strategy lessons: tips that a person can follow at the table, and what each is worth."""
