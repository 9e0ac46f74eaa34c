"""Accounts and webhooks, which the gateway, the notifier and the commands share."""
