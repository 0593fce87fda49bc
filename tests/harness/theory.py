"""Exact answers for the stationary versions of the examples' studies."""
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate


class ErlangA:
    """M/M/c with exponential patience, from the density of the wait that a caller is offered."""
    STEP, STEPS = 0.05, 40000

    def __init__(self, rate: float, talk: float, patience: float, agents: int) -> None:
        idle = [(rate * talk) ** busy / math.factorial(busy) for busy in range(agents)]
        times = [(step + 0.5) * self.STEP for step in range(self.STEPS)]
        offered = [rate * idle[-1] * self.STEP
                   * math.exp(-rate * patience * math.expm1(-t / patience) - agents * t / talk)
                   for t in times]
        outlasted = (weight * math.exp(-t / patience) for weight, t in zip(offered, times))
        answered = list(accumulate(outlasted, initial=sum(idle)))
        self.gives_up = 1 - answered[-1] / (sum(idle) + sum(offered))
        self.shares = [weight / answered[-1] for weight in answered]

    def answered_within(self, limit: float) -> float:
        return self.shares[round(limit / self.STEP)]

    def quantile(self, share: float) -> float:
        return self.STEP * next(step for step, below in enumerate(self.shares) if below >= share)


State = tuple[tuple[str, ...], tuple[int, ...]]  # of each machine, and the parts in each buffer


@dataclass(frozen=True)
class Line:
    """Machines in series, with exponential times. A part may leave its machine broken, and moves on
    after the repair."""
    times: Sequence[float]
    failures: Sequence[float]
    repair: float
    places: Sequence[int]

    def settled(self, state: State, machine: int, now: str) -> State:
        """Once the machine is in its new state, and every part that can move on has done so."""
        machines, parts = list(state[0]), [10 ** 9, *state[1], 0]
        machines[machine] = now
        for _ in range(2 * len(machines)):
            for at, room in enumerate([*self.places, math.inf]):
                if machines[at] == "Blocked" and parts[at + 1] < room:
                    machines[at] = "Starved"
                    parts[at + 1] += 1
                if machines[at] == "Starved" and parts[at]:
                    machines[at] = "Working"
                    parts[at] -= 1
        return tuple(machines), tuple(parts[1:-1])

    def moves(self, state: State) -> Iterator[tuple[State, float]]:
        for at, now in enumerate(state[0]):
            if now == "Working":
                yield self.settled(state, at, "Blocked"), (1 - self.failures[at]) / self.times[at]
                yield self.settled(state, at, "Down"), self.failures[at] / self.times[at]
            elif now == "Down":
                yield self.settled(state, at, "Blocked"), 1 / self.repair

    def shares(self) -> dict[tuple[int, str], float]:
        """Of each machine's time in each state, by Gauss-Seidel on the Markov chain."""
        states = [self.settled((("Starved",) * len(self.times), (0,) * len(self.places)), 0,
                               "Working")]
        inflows: dict[State, list[tuple[State, float]]] = defaultdict(list)
        outflow: dict[State, float] = defaultdict(float)
        for state in states:
            for target, rate in self.moves(state):
                states += [target] * (target not in states)
                inflows[target].append((state, rate))
                outflow[state] += rate
        weights = dict.fromkeys(states, 1.0)
        for _ in range(1000):
            for state in states:
                inflow = sum(weights[source] * rate for source, rate in inflows[state])
                weights[state] = inflow / outflow[state]
        shares: dict[tuple[int, str], float] = defaultdict(float)
        for state, weight in weights.items():
            for at, now in enumerate(state[0]):
                shares[at, now] += weight / sum(weights.values())
        return shares
