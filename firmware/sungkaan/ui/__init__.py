"""Touches in, pictures out. Nothing here knows the hardware or reads a clock."""
