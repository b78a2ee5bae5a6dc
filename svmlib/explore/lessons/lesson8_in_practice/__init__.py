"""Explorers on real data: scaling on and off, a threshold on scores, and the words of a text."""
