"""Reading people's own charts, indices and plans."""
