"""Every league beside the NFL, by its name."""

from gridwire_gateway.leagues.mlb import BASEBALL
from gridwire_gateway.leagues.nba import BASKETBALL

SPORTS = {sport.name: sport for sport in (BASKETBALL, BASEBALL)}
