"""Matches between computer players, and the protocol that lets any program be one."""
