"""What a server and its clients agree on: addresses, messages, refusals and limits."""
