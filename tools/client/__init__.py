"""The parts of `gridwire_client` that mirror the gateway, written from its OpenAPI document."""
