"""What finished games add up to: ratings and careers."""
