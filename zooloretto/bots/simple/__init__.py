"""How `easy` and `normal` choose: by rules of thumb."""
