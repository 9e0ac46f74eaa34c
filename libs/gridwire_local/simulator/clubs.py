"""The league's teams, and rosters of invented players."""

import random
from dataclasses import dataclass

# Code, name and two colours. Real codes keep a simulated game's id in the shape of a real one.
_CLUBS = """
GB Packers 203731 FFB612|DAL Cowboys 003594 869397|KC Chiefs E31837 FFB612|BUF Bills 00338D C60C30
PHI Eagles 004C54 A5ACAF|DET Lions 0076B6 B0B7BC|BAL Ravens 241773 9E7C0C|CIN Bengals FB4F14 000000
SF 49ers AA0000 B3995D|LA Rams 003594 FFD100|MIA Dolphins 008E97 F58220|WAS Commanders 5A1414 FFB612
MIN Vikings 4F2683 FFC62F|CHI Bears 0B162A E64100|DEN Broncos 002244 FB4F14|LAC Chargers 007BC7 FFC20E
SEA Seahawks 002244 69BE28|ARI Cardinals 97233F 000000|PIT Steelers 000000 FFB612|CLE Browns FF3C00 311D00
NE Patriots 002244 C60C30|NYJ Jets 003F2D 000000|NYG Giants 0B2265 A71930|TB Buccaneers A71930 322F2B
ATL Falcons A71930 000000|NO Saints D3BC8D 000000|CAR Panthers 0085CA 000000|HOU Texans 03202F A71930
IND Colts 002C5F A5ACAF|JAX Jaguars 006778 000000|TEN Titans 4495D2 D50A0A|LV Raiders 000000 A5ACAF
"""
_POSITIONS = ("QB", "RB", "RB", "WR", "WR", "WR", "TE", "K", "P", "DE", "LB", "LB", "CB", "S")
FIRST_NAMES = "Abel Bram Cato Dov Eli Fitz Gus Hollis Ivo Jory Kip Lyle Milo Nico Otis Pax Quill Rafe Soren Tobin"
STEMS = "Ash Birch Cinder Dun Elder Fen Gale Hart Iron Juniper Kestrel Lark Marl Nettle Oak Pike Rook Slate Thorn Wren"
ENDINGS = "barrow combe dale field gate hollow mere ridge stead vane wick worth"


@dataclass(frozen=True)
class Athlete:
    player_id: str
    espn_id: str
    name: str
    position: str
    team: str

    @property
    def pfr_id(self) -> str:
        return f"Sim{self.espn_id}"

    def __str__(self) -> str:
        first, last = self.name.split(maxsplit=1)
        return f"{first[0]}.{last}"


@dataclass(frozen=True)
class Club:
    code: str
    espn_id: str
    nickname: str
    colors: tuple[str, str]
    roster: tuple[Athlete, ...]
    blocker: Athlete
    """He plays, and never has a line."""
    backup: Athlete
    """He dresses, and never plays."""
    inactive: Athlete

    @property
    def bench(self) -> tuple[Athlete, ...]:
        return self.blocker, self.backup, self.inactive

    def playing(self, *positions: str) -> list[Athlete]:
        return [athlete for athlete in self.roster if athlete.position in positions]


def make_clubs(seed: int, count: int) -> list[Club]:
    chance, clubs = random.Random(seed), []
    surnames = [stem + ending for stem in STEMS.split() for ending in ENDINGS.split()]
    for number, entry in enumerate(_CLUBS.strip().replace("\n", "|").split("|")[:count], start=1):
        code, nickname, color, alternate = entry.split()
        names = (f"{chance.choice(FIRST_NAMES.split())} {last}" for last in chance.sample(surnames, len(_POSITIONS)))
        roster = tuple(
            Athlete(f"99-00{number:03}{at:02}", f"99{number:03}{at:02}", name, position, code)
            for at, (position, name) in enumerate(zip(_POSITIONS, names, strict=True))
        )
        bench = (
            Athlete(f"99-00{number:03}{at}", f"99{number:03}{at}", f"{role} {code}", position, code)
            for at, (role, position) in enumerate((("Blocker", "OL"), ("Backup", "QB"), ("Reserve", "OL")), start=50)
        )
        clubs.append(Club(code, str(number), nickname, (f"#{color}", f"#{alternate}"), roster, *bench))
    return clubs
