"""Pictures of cards, readings and the deck."""
