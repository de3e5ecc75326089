"""What every screen is made of: styled text, a canvas of cells, keys, pages, panels and forms."""
