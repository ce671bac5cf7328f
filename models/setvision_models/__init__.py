"""The shipped ONNX weights and the settings that belong with them."""
