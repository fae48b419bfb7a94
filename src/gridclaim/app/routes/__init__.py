"""The HTTP and socket routes, a module for each subject. docs/playing-together.md lists them."""
