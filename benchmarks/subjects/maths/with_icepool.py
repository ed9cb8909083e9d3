"""The questions of data/pack.toml, put to icepool. It prints as src/main.rs does."""

import sys
import time
from collections.abc import Callable
from fractions import Fraction

from icepool import (  # type: ignore[import-untyped, import-not-found, unused-ignore]
    Die,
    d6,
    d12,
    d20,
)

Fight = tuple[int, int, bool]
Pulls = tuple[int, bool]
Taken = tuple[int, ...]


def kept() -> Die[int]:
    return d20.highest(100, 10)


def duel() -> Die[int]:
    blow = 2 @ d6

    # A blow to a step, which is many times quicker than a round to a step.
    def strike(hero: int, ogre: int, is_heros_turn: bool) -> Die[Fight] | Fight:
        if hero <= 0 or ogre <= 0:
            return max(hero, 0), 0, False
        if is_heros_turn:
            return Die({(hero, ogre - hurt, False): n for hurt, n in blow.items()})
        return Die({(hero - hurt, ogre, True): n for hurt, n in d12.items()})

    ends: Die[Fight] = Die([(100, 100, True)]).map(strike, star=True, repeat=100)
    return ends.map(lambda end: max(end[0], 0), star=False)


def pity() -> Die[int]:
    def pull(pulls: int, won: bool) -> Die[Pulls] | Pulls:
        if won:
            return pulls, won
        wins = min(6 + 60 * max(pulls + 1 - 73, 0), 1000)
        return Die({(pulls + 1, True): wins, (pulls + 1, False): 1000 - wins})

    ends: Die[Pulls] = Die([(0, False)]).map(pull, star=True, repeat=90)
    return ends.map(lambda end: end[0], star=False)


def shop() -> Die[int]:
    def pick(taken: Taken) -> Die[Taken]:
        left = (price for price in range(1, 21) if price not in taken)
        return Die({tuple(sorted((*taken, price))): 21 - price for price in left})

    nothing: Taken = ()
    ends: Die[Taken] = Die([nothing]).map(pick, star=False, repeat=5)
    return ends.map(lambda taken: sum(taken), star=False)


def main() -> None:
    questions: list[Callable[[], Die[int]]] = [kept, duel, pity, shop]
    question = {it.__name__: it for it in questions}[sys.argv[1]]
    start = time.process_time()
    die = question()
    odds = [(it, Fraction(ways, die.denominator())) for it, ways in die.items() if ways]
    print(f"time\ticepool\t{(time.process_time() - start) * 1e3}")
    for outcome, fraction in odds:
        print(f"{outcome} {fraction.numerator}/{fraction.denominator}")


if __name__ == "__main__":
    main()
