"""Compiling the hot loops, and running them natively or as WebAssembly."""
