"""Training data: a seeded renderer of table scenes, and loaders for real card crops."""
