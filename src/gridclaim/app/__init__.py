"""The graphical app: a web server and its pages. It holds no rules."""
