"""Consuming and producing, written once."""
