"""Text and files to core objects, and back. docs/formats.md describes each form."""
