"""Finding triples in sentences. Nothing here touches the database."""
