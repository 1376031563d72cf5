"""Running and scoring resolvers on gold data."""
