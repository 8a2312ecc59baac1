"""A quiz or a form as one table: a row for each student, and a column for each question."""
