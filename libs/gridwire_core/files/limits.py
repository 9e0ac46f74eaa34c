"""How large an upstream's file may be."""

MAX_FILE_BYTES = 256 * 2**20
MAX_UNPACKED_BYTES = 512 * 2**20
MAX_LINE_BYTES = 2 * 2**20
# Each about five times what the largest real file has. Text counts only in the columns that are read.
MAX_ROWS = 250_000
MAX_TEXT_BYTES = 64 * 2**20
