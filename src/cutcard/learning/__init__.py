"""The coach, the drills and the report."""
