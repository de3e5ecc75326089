"""`easy` and `normal`, which go by rules of thumb and need no numpy."""
