"""From a message to the reply that every interface sends."""
