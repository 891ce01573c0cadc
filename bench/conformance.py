"""The conformance test with every pair of modifiers: `python -m bench.conformance [GAME ...]`, some minutes in all."""

import sys

from tests.conformance.positions import NAMES, accepts, brute_rules, pairs, singles
from tests.conformance.runs import check_runs
from tests.conformance.ways import check_every_way


def main(names):
    for name in names or NAMES:
        specs = [*singles(name), *pairs(name)]
        playable = [spec for spec in specs if brute_rules(spec)]
        assert playable == list(filter(accepts, specs)), name
        for spec in playable:
            check_every_way(spec, seed="again")
            if accepts(f"{spec}+runs=2"):
                check_runs(spec, seed="again")
        print(f"{name}: {len(playable)} combinations agree", flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
