"""From a document to arrays, for inference and training alike."""
