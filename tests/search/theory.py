"""The exact values of the models beside this file."""
import math
from functools import cache

State = tuple[int, int]


def erlang_wait(load: float, servers: int) -> float:
    """The mean wait of M/M/c, in mean services."""
    if servers <= load:
        return math.inf
    queued = load**servers / math.factorial(servers) * servers / (servers - load)
    unqueued = sum(load**k / math.factorial(k) for k in range(servers))
    return queued / (queued + unqueued) / (servers - load)


def stationary(rates: dict[State, dict[State, float]]) -> dict[State, float]:
    """By the elimination of Grassmann, Taksar and Heyman, which uses up the rates."""
    states = sorted(rates)
    for at in range(len(states) - 1, 0, -1):
        last = states[at]
        onward = {state: rate for state, rate in rates[last].items() if state < last}
        for row in (rates[state] for state in states[:at] if last in rates[state]):
            row[last] /= sum(onward.values())
            for state, rate in onward.items():
                row[state] = row.get(state, 0) + row[last] * rate
    weights = {states[0]: 1.0}
    for state in states[1:]:
        weights[state] = sum(weight * rates[other].get(state, 0)
                             for other, weight in weights.items())
    total = sum(weights.values())
    return {state: weight / total for state, weight in weights.items()}


@cache
def line_throughput(rate1: int, rate2: int, rate3: int, buffer2: int, buffer3: int) -> float:
    """A state counts the jobs that are done with the first station but not the second, and those
    that are done with the second but not the third. A blocked job keeps its place."""
    rates: dict[State, dict[State, float]] = {}
    for second in range(buffer2 + 2):
        for third in range(buffer3 + 2):
            places = second + (third > buffer3)
            moves = [((second + 1, third), rate1, places <= buffer2),
                     ((second - 1, third + 1), rate2, second > 0 and third <= buffer3),
                     ((second, third - 1), rate3, third > 0)]
            if places <= buffer2 + 1:
                rates[second, third] = {to: rate for to, rate, is_open in moves if is_open}
    return rate3 * sum(chance for (_, third), chance in stationary(rates).items() if third)


DEMANDS = [math.exp(k * math.log(25) - 25 - math.lgamma(k + 1)) for k in range(200)]


@cache
def visits(drop: int) -> float:
    """How many periods of a cycle begin so far below the level that was ordered up to."""
    arrivals = sum(DEMANDS[k] * visits(drop - k) for k in range(1, drop + 1)) if drop else 1
    return arrivals / (1 - DEMANDS[0])


@cache
def period_cost(stock: int) -> float:
    return sum(chance * max(stock - k, 5 * (k - stock)) for k, chance in enumerate(DEMANDS))


def inventory_cost(low: int, high: int) -> float:
    """The stock's chain starts afresh with each order, so its stationary chances go as `visits`."""
    drops = range(high - low + 1)
    cycle_cost = 32 + sum(visits(drop) * period_cost(high - drop) for drop in drops)
    return 3 * 25 + cycle_cost / sum(visits(drop) for drop in drops)
