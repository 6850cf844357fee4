"""Loops written by hand: what each lap does, and whether anything but the model can end them."""
