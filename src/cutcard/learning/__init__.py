"""The coach, the drills, the course and the report."""
