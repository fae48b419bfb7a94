"""The cube in the graphical app. A server has one cube, as a party does."""
