"""Exact values and strategy charts. Ranks here run from 0, the ace, to 9, the tens."""
