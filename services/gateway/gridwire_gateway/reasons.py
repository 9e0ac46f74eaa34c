"""The reasons that health gives readers, who cannot see its findings. A test holds these to health's own."""

CALLED_OFF = "The game has been postponed or canceled."
ROWS_DIFFER = "The stored record is not the one that was published."
DUPLICATE = "The game is listed under more than one id."
SCORE_DISPUTE = "The final score is in dispute."
OVERDUE = "The official result is overdue."
MISSING_PART = "Part of the official record is missing."
FAILED_CHECK = "The official record is incomplete or does not add up."
