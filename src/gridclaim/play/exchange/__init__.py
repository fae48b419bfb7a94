"""Games as files and links, out and in."""
