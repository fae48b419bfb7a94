"""What `gridclaim arena` prints at its end: a match of two, or the table of a round robin."""

from collections import defaultdict
from collections.abc import Sequence

from gridclaim.arena.games import Fixture, Played
from gridclaim.arena.score import Tally, elo
from gridclaim.arena.sprt import Sprt
from gridclaim.cli.messages import printable
from gridclaim.formats.syntax.fields import JsonObject
from gridclaim.play.words import counted

Games = Sequence[tuple[Fixture, Played]]

_COLUMNS = ("Rank", "Elo", "+/-", "Games", "Won", "Drawn", "Lost", "Score", "Forfeits", "Slowest")


def match_figures(played: Sequence[Played]) -> JsonObject:
    def rating(score: float) -> float | None:
        return round(elo(score), 1) if 0 < score < 1 else None

    tally = Tally.of([game.score for game in played])
    return {
        **_counts(tally),
        "interval": [round(end, 4) for end in tally.interval],
        "elo": rating(tally.score),
        "elo_interval": [rating(end) for end in tally.interval],
        "forfeits": [sum(game.offender == side for game in played) for side in (0, 1)],
        "slowest": [round(max(game.slowest[side] for game in played), 3) for side in (0, 1)],
    }


def match_words(players: Sequence[str], played: Sequence[Played]) -> str:
    tally, figures = Tally.of([game.score for game in played]), match_figures(played)
    (low, high), (a, b) = tally.interval, map(printable, players)
    return "\n".join(
        [
            f"{a} against {b}: {tally.wins} won, {tally.draws} drawn, {tally.losses} lost",
            f"Score {tally.score:.1%} (95% confidence interval {low:.1%} to {high:.1%})",
            f"Elo difference {elo(tally.score):+.0f} ({elo(low):+.0f} to {elo(high):+.0f})",
            "Forfeits {} and {}; slowest moves {} s and {} s".format(
                *figures["forfeits"], *figures["slowest"]
            ),
        ]
    )


def sprt_figures(test: Sprt) -> JsonObject:
    return {
        **{name: getattr(test, name) for name in ("elo0", "elo1", "alpha", "beta", "pairs", "accepted")},
        "llr": round(test.llr, 3),
        "bounds": [round(bound, 3) for bound in test.bounds],
    }


def sprt_words(test: Sprt) -> str:
    verdict = {
        "H1": f"H1 accepted: A's lead is nearer to {test.elo1:g} Elo than to {test.elo0:g}",
        "H0": f"H0 accepted: A's lead is nearer to {test.elo0:g} Elo than to {test.elo1:g}",
        None: "not decided",
    }[test.accepted]
    return f"SPRT after {counted(sum(test.pairs), 'pair')}: {verdict}\n{llr_words(test)}"


def llr_words(test: Sprt) -> str:
    return "Log-likelihood ratio {:.2f} (bounds {:.2f} and {:.2f})".format(test.llr, *test.bounds)


def round_robin_figures(players: Sequence[str], games: Games) -> JsonObject:
    """Whoever had no game yet when the match was cut short is left out of the ratings."""
    from gridclaim.arena.ratings import ratings  # It brings NumPy, which is slow to load.

    by_pairing: dict[tuple[int, int], list[Played]] = defaultdict(list)
    by_player: dict[int, list[tuple[int, Played]]] = defaultdict(list)
    for fixture, game in games:
        by_pairing[fixture.pairing].append(game)
        for side, player in enumerate(fixture.pairing):
            by_player[player].append((side, game))
    rated = ratings(len(by_player), ((*fixture.pairing, game.score) for fixture, game in games))
    rows = [
        {
            "player": players[player],
            "elo": round(rated[player].elo, 1) + 0.0,  # Adding turns -0.0 into 0.0.
            "margin": round(rated[player].margin, 1),
            **_counts(Tally.of([abs(side - game.score) for side, game in own])),
            "forfeits": sum(game.offender == side for side, game in own),
            "slowest": round(max(game.slowest[side] for side, game in own), 3),
        }
        for player, own in by_player.items()
    ]
    return {
        "games": len(games),
        "ratings": sorted(rows, key=lambda row: -row["elo"]),
        "pairings": [
            {"a": players[a], "b": players[b], **match_figures(played)}
            for (a, b), played in by_pairing.items()
        ],
    }


def ratings_table(rows: Sequence[JsonObject]) -> str:
    """Names come last, since a command can be of any length."""
    cells = [
        (
            str(1 + sum(other["elo"] > row["elo"] for other in rows)),
            f"{round(row['elo']):+}",
            f"{row['margin']:.0f}",
            *(str(row[key]) for key in ("games", "wins", "draws", "losses")),
            f"{row['score']:.1%}",
            str(row["forfeits"]),
            f"{row['slowest']:.3f} s",
        )
        for row in rows
    ]
    widths = [max(map(len, column)) for column in zip(_COLUMNS, *cells, strict=True)]
    names = ["Player", *(printable(row["player"]) for row in rows)]
    return "\n".join(
        "  ".join([*map(str.rjust, line, widths), name])
        for line, name in zip([_COLUMNS, *cells], names, strict=True)
    )


def _counts(tally: Tally) -> JsonObject:
    return {name: getattr(tally, name) for name in ("games", "wins", "draws", "losses", "score")}
