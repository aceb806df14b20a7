"""A play-by-post game kept in SQLite. Each command is a new process, as after a bot's restart.

    python play_by_post.py games.db new wolves
    python play_by_post.py games.db roll wolves REQUEST_ID 14
    python play_by_post.py games.db show wolves

The party marches two hours more each day, so every player has saves to make. Each hour's saves
are open together, and the players answer them in any order.

A command reads the game, changes it and queues its posts in one transaction. So a crash loses
nothing, and of two answers to one request, the second finds it closed and is refused.
"""

import argparse
import secrets
import sqlite3
import sys
from contextlib import closing

import hexjourney as hj
from hexjourney import house, render, saves

DayStep = hj.Paused[hj.Day] | hj.Day

TABLES = """
CREATE TABLE IF NOT EXISTS games (name TEXT PRIMARY KEY, save TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS posts (id INTEGER PRIMARY KEY, game TEXT NOT NULL, body TEXT NOT NULL);
"""


def expedition() -> hj.Expedition:
    pcs = [hj.Unit.pc("Mira", 3, survival=1), hj.Unit.pc("Osk", 3), hj.Unit.pc("Tam", 3)]
    route = hj.Route.from_terrains(["urban", *["hills", "swamp", "mountains"] * 4])
    rules = hj.Rules(house=[house.ForcedMarch(hours=2)])
    return hj.Expedition(hj.Party(pcs), route, provision_days=60, rules=rules)


def is_automatic(request: hj.Roll | hj.Decision) -> bool:
    """The bot makes the GM's rolls, and every decision takes its default."""
    return request.secret or isinstance(request, hj.Decision)


def play_on(name: str, step: DayStep, dice: hj.Dice) -> tuple[DayStep, list[str]]:
    """Play the GM's part up to the players' next rolls. Gives that step and the posts for it."""
    posts = []
    while True:
        step = hj.auto_answer(step, dice, is_automatic)
        posts += render.day_markdown(step, audience="players", new=True)
        if isinstance(step, hj.Paused) or step.expedition.status != "travelling":
            return step, posts
        step = hj.begin_day(step.expedition, label=name)


def run(db: sqlite3.Connection, args: argparse.Namespace) -> tuple[DayStep, list[str]]:
    row = db.execute("SELECT save FROM games WHERE name = ?", [args.game]).fetchone()
    if (row is None) != (args.command == "new"):
        sys.exit(f"refused: the game {args.game!r} {'exists already' if row else 'does not exist'}")
    if args.command == "new":
        dice = hj.SeededDice(secrets.randbits(128) if args.seed is None else args.seed)
        step = hj.begin_day(expedition(), label=args.game)
    else:
        step, dice = saves.loads(row[0])
    if args.command == "show":
        query = "SELECT body FROM posts WHERE game = ? ORDER BY id"
        return step, [body for (body,) in db.execute(query, [args.game])]
    if args.command == "roll":
        step = hj.answer(step, args.id, args.faces)
    step, posts = play_on(args.game, step, dice)
    db.execute("REPLACE INTO games VALUES (?, ?)", [args.game, saves.dumps([step, dice])])
    db.executemany("INSERT INTO posts (game, body) VALUES (?, ?)", [(args.game, p) for p in posts])
    return step, posts


def main(argv: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description="Play a journey by post.")
    parser.add_argument("database")
    parser.add_argument("command", choices=["new", "roll", "show"])
    parser.add_argument("game")
    parser.add_argument("id", nargs="?", help="the request being answered")
    parser.add_argument("faces", nargs="*", type=int)
    parser.add_argument("--seed", type=int)
    args = parser.parse_args(argv)
    with closing(sqlite3.connect(args.database, timeout=30, isolation_level=None)) as db:
        db.executescript(TABLES)
        # The lock comes before the read, so two answers cannot both see the same request.
        db.execute("BEGIN IMMEDIATE")
        try:
            step, posts = run(db, args)
        except hj.HexjourneyError as error:
            sys.exit(f"refused: {error}")
        db.execute("COMMIT")
    waiting = [f"open request for {it.who}: {it.id}" for it in hj.players_view(step).requests]
    print(*posts, *(waiting or ["no open request"]), sep="\n")


if __name__ == "__main__":
    main()
