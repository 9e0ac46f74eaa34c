"""Ways in which upstream can be wrong, done to the simulator's tables."""


def renamed(tables, game_id, new_id, **schedule):
    """The game under another id in every file, with these changes to its schedule row."""
    tables = tables.copy()
    for dataset in ("schedule", "player_stats", "team_stats", "plays"):
        for row in tables.of(dataset, game_id):
            row.update(game_id=new_id, week=int(new_id[5:7]), **(schedule if dataset == "schedule" else {}))
    return tables


def swapped(tables, game_id):
    """Home and away change places in every file. Returns the tables and the new id."""
    season, week, away, home = game_id.split("_")
    new_id = f"{season}_{week}_{home}_{away}"
    tables = renamed(tables, game_id, new_id)
    for row in tables.of("schedule", new_id) + tables.of("plays", new_id):
        row.update(away_team=home, home_team=away)
        for one, other in (("away_score", "home_score"), ("total_away_score", "total_home_score")):
            if one in row:
                row[one], row[other] = row[other], row[one]
    return tables, new_id


def recoded(tables, game_id, code):
    """The away team has another code in this game. Returns the tables and the new id."""
    season, week, away, home = game_id.split("_")
    new_id = f"{season}_{week}_{code}_{home}"
    tables = renamed(tables, game_id, new_id)
    for dataset in ("schedule", "player_stats", "team_stats", "plays"):
        for row in tables.of(dataset, new_id):
            row.update({name: code for name, value in row.items() if value == away})
    return tables, new_id


def with_both(tables, other, game_id):
    """The first tables, with the other's game added."""
    tables = tables.copy()
    for dataset in ("schedule", "player_stats", "team_stats", "plays"):
        tables.rows[dataset] += other.of(dataset, game_id)
    return tables


def with_a_safety(tables, game_id):
    """Two more points for the home team, which no check but the plays' can tell from an uncredited safety."""
    tables = tables.copy()
    tables.of("schedule", game_id)[0]["home_score"] += 2
    return tables


def score_in(tables, game_id):
    (row,) = tables.of("schedule", game_id)
    return f"{row['away_score']}-{row['home_score']}"


def moved(tables, game_id, week, **schedule):
    """Returns the tables and the new id."""
    new_id = f"{game_id[:4]}_{week:02}{game_id[7:]}"
    return renamed(tables, game_id, new_id, **schedule), new_id


def relabelled(tables, game_id, away, home):
    """Both teams have other codes in this game. Returns the tables and the new id."""
    new_id = f"{game_id[:7]}_{away}_{home}"
    tables, codes = renamed(tables, game_id, new_id), dict(zip(game_id.split("_")[2:], (away, home), strict=True))
    for dataset in ("schedule", "player_stats", "team_stats", "plays"):
        for row in tables.of(dataset, new_id):
            row.update({name: codes[value] for name, value in row.items() if value in codes})
    return tables, new_id


def add_a_field_goal(tables, game_id):
    """To the home team's lines and to the plays, and not to the schedule."""
    for row in tables.of("player_stats", game_id) + tables.of("team_stats", game_id):
        if row["team"] == game_id.split("_")[3] and row.get("position", "K") == "K":
            row.update(fg_made=row["fg_made"] + 1, fg_att=row["fg_att"] + 1)
    for row in tables.of("plays", game_id)[-2:]:
        row["total_home_score"] += 3


def name_rushers(tables):
    """The simulator's plays name none. Each run goes to one of its team's rushers, in turn."""
    for at, play in enumerate(play for play in tables.rows["plays"] if play.get("play_type") == "run"):
        lines = tables.of("player_stats", play["game_id"])
        rushers = [line["player_id"] for line in lines if line["team"] == play["posteam"] and line["carries"]]
        play["rusher_player_id"] = rushers[at % len(rushers)]
