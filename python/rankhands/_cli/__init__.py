"""The `rank-hands` command. Only this package prints."""
