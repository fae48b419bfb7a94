"""The HTTP and socket routes, a module for each subject. docs/app-routes.md lists them."""
