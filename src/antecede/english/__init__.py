"""What the project knows about English."""
