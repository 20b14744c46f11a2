"""The facade, and the interfaces over it."""
