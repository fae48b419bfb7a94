"""Many items of work at once: in parallel, on a cluster, and resumed from an output file."""
