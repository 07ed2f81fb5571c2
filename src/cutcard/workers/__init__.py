"""Running the analyzer's jobs apart from the table: on a thread, or in a browser's worker."""
