"""Reading people's own charts and indices."""
