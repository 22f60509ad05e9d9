"""Measures the referee on labelled sets. docs/evaluation.md gives the method."""
