import re
from xml.etree import ElementTree

import pytest
from helpers import deciding, party, play, trip, words_in
from hypothesis import given
from hypothesis import strategies as st
from linkify_it import LinkifyIt
from markdown_it import MarkdownIt

import hexjourney as hj
from hexjourney import render, strategies

NASTY = [
    "<script>alert(1)</script>",
    "**bold** _x_ ~~y~~ ||z|| `c`",
    "@everyone <@123>",
    "# [a](http://b.c) ![i](j)",
    "1. \\ &amp; -",
    "> - q",
]
MARKDOWN = MarkdownIt("commonmark").enable(["strikethrough", "table"])


def test_the_log():
    day = play(
        trip("forest swamp", food=1),
        deciding(drift=hj.Hex("0202", "hills", "Tor")),
        navigation=[11, 2],
        encounter=[1, 19],
    )
    assert render.log([day], audience="gm").splitlines() == [
        "Day 1",
        "  The party eats from its provisions, with 0 days left.",
        "  Mira rolls 11 for navigation (1d20: 11) against DC 11, and succeeds.",
        "  Watch 1: reached 0201 (forest).",
        "  Mira rolls 2 for navigation (1d20: 2) against DC 13, and fails.",
        "  Watch 2: lost, with no more progress today.",
        "  Secret: the party drifts to 0202 (Tor, hills).",
        "  Watch 2: an encounter in 0202 (Tor, hills), while travelling.",
        "  Encounter checks: 1, 19, 17, 17, 17, 17.",
        "  The day ends in 0202 (Tor, hills).",
    ]
    assert render.text(day, audience="players").splitlines()[-2:] == [
        "  Watch 2: an encounter in 0201 (forest), while travelling.",
        "  The day ends lost, near 0201 (forest).",
    ]


@given(strategies.expeditions(), strategies.dice(), st.sampled_from(["gm", "players"]))
def test_any_day_can_be_told_and_drawn(journey, dice, audience):
    day = hj.travel_day(journey, dice)
    assert render.text(day, audience=audience).startswith(f"Day {journey.day + 1}")
    svg = render.map_svg(None, day.expedition, plan=journey, audience=audience)
    assert str(journey.route.hexes[0].at) in words_in(svg)


@pytest.mark.parametrize("name", NASTY)
def test_names_stay_text_in_markdown(name):
    who = hj.Party([hj.Unit.pc(name, 1), hj.Unit.pack_animal(name, 0)], leader=None)
    day = play(
        hj.Expedition(who, hj.Route([hj.Hex("0101", "urban"), hj.Hex("0201", "hills", name)]))
    )
    home = hj.roll_to_return(
        who.lead,
        hj.ScriptedDice([1]),
        modifier=0,
        miles=1,
        days=1,
        path="arduous",
        inventory=[hj.Item(name)],
    )
    for (message,) in (
        render.day_markdown(day, audience="players"),
        render.bill_markdown(hj.provisions(who, 1)),
        render.return_markdown(home),
    ):
        html = MARKDOWN.render(message)
        assert re.findall(r"<(\w+)", html) == ["p", "strong", "ul", *["li"] * message.count("\n")]
        assert name in "".join(ElementTree.fromstring(f"<a>{html}</a>").itertext()).replace(
            "\u200b", ""
        )
        assert not re.search(r"@\w|<[@\w]|://", message)


LINKS = """
    discordapp.com/invite/abc discord.gg/abc DISCORD.COM/invite/abc ptb.discord.com/invite/abc
    discord.new/abc dsc.gg/abc example.com www.example.org/a 7.com a1.2b.com пример.рф
    10.0.0.7/a //example/a https://example.com steam://run mira@example.com discord。gg/abc
"""


@pytest.mark.parametrize("link", LINKS.split())
def test_no_invite_or_bare_link_survives(link):
    escaped = render.escape(f"Join {link} now")
    assert re.sub(r"[\u200b\\]", "", escaped) == f"Join {link} now"
    assert not re.search(r"//|[^\W\d][.。]\w|\w[.。][^\W\d]|\d\.\d+\.\d", escaped)
    assert link not in escaped


def test_a_link_finder_finds_nothing_in_escaped_text():
    finder = LinkifyIt(options={"fuzzy_link": True, "fuzzy_ip": True})
    assert len(finder.match(LINKS)) > 10
    # Markdown looks for links in the runs of text between escapes.
    assert not any(map(finder.match, re.split(r"\\.", render.escape(LINKS))))


def test_figures_and_sentences_are_left_whole():
    words = "Pays 17.5 gp in 100.01. Safe, at 0.25."
    assert render.escape(words) == words


@pytest.mark.parametrize("name", ["*" * 1000, "😀" * 1000, "Mira"])
def test_markdown_is_split_to_fit_discord(name):
    ways = [hj.WayHome(hj.Unit.pc(name, 1), 0, 1, 1, "arduous")] * 60
    messages = render.return_markdown(hj.return_home(ways, hj.ScriptedDice(default=20)))
    assert len(messages) > 1
    assert all(
        len(message.encode("utf-16-le")) <= 4000 and message[-1] != "\\" for message in messages
    )
    assert "".join(messages[0:]).replace("**Roll to return**", "").count(
        name[0]
    ) == 60 * name.count(name[0])


def test_a_forecast_in_markdown():
    (message,) = render.forecast_markdown(hj.forecast(trip("grassland")))
    assert message.splitlines()[:2] == ["**Forecast**", "- Arrives: 100.0%"]


def test_names_stay_text_in_svg():
    land = hj.Terrain('"><script>', 1, 1)
    svg = render.map_svg(
        hj.HexMap([hj.Hex("0101", land, "<script>&", [hj.Feature("<b>")])]), audience="gm"
    )
    assert {"<script>&", "<b>", land.name} <= set(words_in(svg))
    assert "<script" not in svg


WORLD = hj.HexMap(
    [
        hj.Hex("0101", "urban", "Home"),
        hj.Hex("0201", "grassland", features=[hj.Feature("Well", 5), hj.Feature("Vault", 30)]),
        hj.Hex("0301", "grassland"),
        hj.Hex("0202", "forest", "Owlwood"),
        hj.Hex("0102", "swamp", "Lair", secret=True),
        hj.Hex("0505", "desert", "Far"),
    ],
    trails=[["0101", "0102"]],
)
SECRETS = {"Lair", "swamp", "Vault", "Well", "Well, Vault"}


def test_players_maps_show_only_what_they_know():
    journey = hj.Expedition(
        party(),
        WORLD.route(["0101", "0201", "0301"]),
        9,
        pace="careful",
        tasks=[hj.Task("Mira", "explore", 0)],
    )

    def shown(*args, audience="players", **options):
        return set(words_in(render.map_svg(WORLD, *args, audience=audience, **options)))

    assert {"Lair", "trail", "Well, Vault", "1", "2", "3", "4"} <= shown(journey, audience="gm")
    assert not shown(journey) & {*SECRETS, "Owlwood", "Far", "forest"}
    assert {"Home", "4", "planned route", "unexplored"} <= shown(journey)
    # The explorer sees the forest next door, but has yet to learn its name.
    later = shown(play(journey).expedition)
    assert later & {*SECRETS, "Owlwood", "Far", "forest"} == {"Well", "forest"}
    for whole in (
        shown(known=WORLD),
        shown(journey, known=WORLD),
        set(words_in(WORLD._repr_svg_())),
    ):
        assert whole & {*SECRETS, "Far"} == {"Far"}
    assert not set(words_in(journey.route._repr_svg_())) & SECRETS


def test_the_odds_chart():
    svg = hj.forecast(trip("mountains " * 42, party(survival=4), food=99))._repr_svg_()
    assert {"50% by day 41", "90% by day 51"} <= set(words_in(svg))
    assert "50% by day 1" in words_in(render.odds_svg(hj.forecast(trip("grassland"))))
    assert words_in(render.odds_svg(hj.forecast(trip("mountains", party(survival=-9)))))[
        1
    ].startswith("0.0% arrive")


def test_the_card_row():
    words = words_in(render.cards_svg("2C QD 5S * 9C JD 4S KH"))
    assert [words[words.index(f"hour {hour}") + 2] for hour in (2, 7)] == ["supplies", "creatures"]
    assert words[0] == "Rising order · camp: comfortable"
