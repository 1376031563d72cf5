"""Networks, losses, the loop and export: the only code that imports PyTorch."""
