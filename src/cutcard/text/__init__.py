"""Reading and wording cards, rules and numbers."""
