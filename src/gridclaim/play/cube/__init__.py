"""The cube in real time: its loop, its options and its records."""
