"""Links that the graph may lack, proposed by TransE embeddings."""
