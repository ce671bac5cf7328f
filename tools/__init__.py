"""Train, export, evaluate and time the models. Run each as `python -m tools.NAME`."""
