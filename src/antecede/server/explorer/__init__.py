"""The explorer's page and its private routes, which change with it from release to release."""
