"""The terminal itself. Each work-around for Textual is here, with a test that shows the need for it."""
