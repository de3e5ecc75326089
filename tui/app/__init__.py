"""The Textual app, and the routes between its pages."""
