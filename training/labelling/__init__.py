"""Label sets, their examples, and the queue in which people label them."""
