"""A folder of records, and the SQLite index that makes thousands of them quick to list and count."""
