"""Span-masking pretraining, which adapts an encoder to unlabelled text."""
