"""Play in a browser: each visitor has a copy of the app on the host, whose frames the page shows."""
