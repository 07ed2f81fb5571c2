"""The commands, one a module. Each imports what is slow to load only when it runs."""
