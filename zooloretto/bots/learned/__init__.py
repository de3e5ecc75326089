"""How `hard` and `expert` choose: by a value learned from self-play. It needs numpy."""
