"""All SQL. Each query is written once, for SQLite and PostgreSQL alike."""
