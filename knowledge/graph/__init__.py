"""The graph of standards, assets, triples and reports, in SQL or in Neo4j."""
