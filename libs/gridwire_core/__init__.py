"""What every league shares: the runtime, Kafka, the database, files, releases and runs. It knows no sport."""
