"""The browser table. The server is the only authority; the page draws what it is sent."""
