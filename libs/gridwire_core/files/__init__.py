"""Reading CSV and Parquet as typed tables, within limits."""
