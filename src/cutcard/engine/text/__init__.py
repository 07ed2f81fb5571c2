"""Reading and wording cards, rules and money."""
