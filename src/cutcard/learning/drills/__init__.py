"""Questions to practise on."""
