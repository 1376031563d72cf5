"""Model folders, the encoder's download and cache, and ONNX Runtime."""
