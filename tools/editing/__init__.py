"""What `make fix` and `make check` are made of."""
