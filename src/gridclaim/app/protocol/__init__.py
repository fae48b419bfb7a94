"""Everything that passes between the server and a page, as types. The browser's are generated from these."""
