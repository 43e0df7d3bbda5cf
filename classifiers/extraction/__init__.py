"""Finding words, dependency trees, entities and the relations between them."""
