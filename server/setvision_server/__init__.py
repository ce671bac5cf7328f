"""The HTTP API and the pages. `setvision serve` runs it."""
