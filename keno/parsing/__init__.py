"""This package reads what people type or upload. It may use the rules and the messages, but no database."""
