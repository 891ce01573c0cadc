"""Whatever can be asked of one hand, asked of many at once."""
