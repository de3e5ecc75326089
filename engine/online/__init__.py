"""Online play for any game: the protocol, the server and the client. See docs/protocol.md."""
