"""Compiling the kernels with Numba, and keeping them in its cache."""
