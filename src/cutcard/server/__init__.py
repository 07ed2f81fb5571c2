"""The browser table over a socket: routes, access, addresses and threads."""
