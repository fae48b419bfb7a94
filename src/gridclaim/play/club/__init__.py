"""A club night: who plays whom, and who leads."""
