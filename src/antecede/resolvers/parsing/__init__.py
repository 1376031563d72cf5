"""Tags, names, trees and candidate mentions, for the classic methods."""
