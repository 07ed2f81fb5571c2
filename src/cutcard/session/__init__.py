"""What a page may ask and is told. It knows no socket, thread or clock: it is given the time."""
