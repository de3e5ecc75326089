"""The pages around the tables: title, set-up, settings, rule books and the like."""

LAYOUTS: dict[str, str] = {}
