"""The odds that a hero of samples/arena beats a monster, by icepool.

The arguments are the pack's file, the hero and the monster. It prints the CPU time in ms
and the odds, or nothing if that takes more than a minute.
"""

import signal
import sys
import time
import tomllib
from typing import Any

from icepool import (  # type: ignore[import-untyped, import-not-found, unused-ignore]
    Die,
    coin,
    d,
    highest,
)

Entry = dict[str, Any]
Fight = tuple[int, int, bool]

PATIENCE_SECONDS = 60
WON: Fight = (1, 0, False)
LOST: Fight = (0, 1, False)


def blow(aim: int, evasion: int, damage: int, armour: int) -> Die[int]:
    hits = (d(aim) > evasion) | coin(1, 40)
    return hits.if_else(highest(d(damage) - d(armour + 1) + 1, 0), 0).simplify()


def wins(hero: Entry, foe: Entry) -> float:
    dealt = blow(
        hero["aim"], foe.get("evasion", 8), hero["damage"], foe.get("armour", 0)
    )
    taken: Die[int] = Die([0])
    for damage in foe["blows"]:
        taken += blow(18 + foe["hit_dice"], 9, damage, hero["armour"])

    # A blow to a step, and one state for each ending, are many times quicker than the rule as written.
    def strike(mine: int, theirs: int, is_my_turn: bool) -> Die[Fight] | Fight:
        if mine <= 0 or theirs <= 0:
            return mine, theirs, is_my_turn
        if is_my_turn:
            return dealt.map(
                lambda hurt: (mine, theirs - hurt, False) if hurt < theirs else WON
            )
        return taken.map(
            lambda hurt: (mine - hurt, theirs, True) if hurt < mine else LOST
        )

    starts: Die[Fight] = (foe["hit_dice"] @ d(8)).map(lambda hp: (hero["hp"], hp, True))
    # Solving for the end is quicker than 200 rounds, and no duel here is likely to last that long.
    ends: Die[Fight] = starts.map(strike, star=True, repeat="inf")
    return float(ends.probability(WON))


def main() -> None:
    path, hero, foe = sys.argv[1:]
    with open(path, "rb") as file:
        pack = tomllib.load(file)
    signal.signal(signal.SIGVTALRM, lambda *_: sys.exit())
    signal.setitimer(signal.ITIMER_VIRTUAL, PATIENCE_SECONDS)
    start = time.process_time()
    odds = wins(pack["hero"][hero], pack["monster"][foe])
    print((time.process_time() - start) * 1e3, odds)


if __name__ == "__main__":
    main()
