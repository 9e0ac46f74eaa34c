"""Delivers moments to webhooks."""
