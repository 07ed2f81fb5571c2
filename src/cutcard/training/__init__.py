"""The coach, the drills, and the report of luck and skill."""
