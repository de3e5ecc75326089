"""The server: its connections, lobby, tables and store."""
