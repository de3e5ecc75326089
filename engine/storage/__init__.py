"""Files on the disk: safe reading and writing, the folder of saved games, and its index."""
