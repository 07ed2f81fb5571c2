"""People's files of charts, indices and plans, read into values."""
