"""What every service needs to run: settings, Kafka, schedules, probes, logs and metrics."""
