"""Who plays on this server, which browsers are theirs, and how much each may use."""
