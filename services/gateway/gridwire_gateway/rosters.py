"""What a roster's statuses mean."""

# A player stays on the roster of the week in which he was released, retired or was traded.
HAS_LEFT = ("CUT", "RET", "TRD", "TRC", "TRT")
STATUSES = {
    "ACT": "Active",
    "INA": "Inactive",
    "RES": "Reserve list",
    "DEV": "Practice squad",
    "PUP": "Unable to perform",
    "SUS": "Suspended",
    "EXE": "Exempt list",
    **dict.fromkeys(HAS_LEFT, "Left the team"),
}
