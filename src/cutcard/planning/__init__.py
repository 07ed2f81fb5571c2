"""From what a user asked for to the plan in force, and what that plan wins."""
