"""Engines in a process of their own, and the queue that shares it out."""
