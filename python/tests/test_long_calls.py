"""Each of these calls would run for hours, so a test that ends has shown that it stopped."""

import signal
import threading

import pytest

import vivarium_life as life
from vivarium_life import golly

CHAOS = life.soup("endless", 0).with_rule("B34/S34")
LONG_CALLS = {
    "advance": lambda **how: CHAOS.advance(10**7, **how),
    "simulation": lambda **how: life.Simulation(CHAOS).advance(10**7, **how),
    "batch": lambda **how: life.advance_many([CHAOS] * 3, 10**7, **how),
    "series": lambda **how: life.series(CHAOS, 10**6, **how),
    "search": lambda **how: life.search("endless", 10**12, **how),
    "find": lambda **how: life.find(25, 25, 19, dx=1, **how),
}
long_calls = pytest.mark.parametrize("call", LONG_CALLS.values(), ids=LONG_CALLS)


def interrupt_soon():
    """The timer's thread runs only if the call lets go of the GIL."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    threading.Timer(0.1, signal.raise_signal, [signal.SIGINT]).start()


@long_calls
def test_ctrl_c_stops_it(call):
    with pytest.raises(KeyboardInterrupt):
        interrupt_soon()
        call()


@long_calls
def test_it_reports_progress_and_stops_if_that_raises(call):
    shares = []

    def watch(done):
        shares.append(done)
        if len(shares) == 3:
            raise TimeoutError

    with pytest.raises(TimeoutError):
        call(progress=watch)
    assert all(0 <= share < 1 for share in shares)


def test_an_interrupted_simulation_is_at_a_whole_generation():
    simulation = life.Simulation(CHAOS)
    with pytest.raises(KeyboardInterrupt):
        interrupt_soon()
        simulation.advance(10**7)
    assert simulation.pattern == CHAOS[simulation.generation]


def test_ctrl_c_stops_a_scripts_run():
    golly.new("")
    golly.setrule(CHAOS.rule)
    golly.putcells([number for cell in CHAOS for number in cell])
    with pytest.raises(KeyboardInterrupt):
        interrupt_soon()
        golly.run(10**7)
    assert int(golly.getpop()) == CHAOS[int(golly.getgen())].population


def test_the_bar_is_drawn_and_erased(capsys):
    life.search("endless", 10**12, seconds=0.3, progress=True)
    drawn = capsys.readouterr().err
    assert "0%" in drawn and drawn.endswith(" \r")
