"""The command and the browser app. Nothing imports this package."""
