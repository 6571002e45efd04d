"""Playing the game of `bough new` by what is on the screen."""

import subprocess
import time
from collections.abc import Callable
from typing import NamedTuple, TypeVar

Result = TypeVar("Result")
WIDTH, HEIGHT = 320, 180
PATIENCE = 300  # seconds


class Sight(NamedTuple):
    ball: float  # its column
    coin_ahead: bool  # level with the ball, and right of the middle
    has_text: bool


def wait_for(what: str, look: Callable[[], Result | None]) -> Result:
    give_up = time.monotonic() + PATIENCE
    while not (found := look()):
        assert time.monotonic() < give_up, f"gave up waiting for {what}"
        time.sleep(0.1)
    return found


def sight_of(picture: bytes) -> Sight | None:
    """Of a picture in any format. None if it has no ball."""
    command = ["convert", "-", "-sample", f"{WIDTH}x{HEIGHT}!", "-depth", "8", "rgb:-"]
    data = subprocess.run(command, input=picture, capture_output=True, check=True).stdout
    pixels = [(i % WIDTH, i // WIDTH, *data[3 * i : 3 * i + 3]) for i in range(WIDTH * HEIGHT)]
    ball = [(x, y) for x, y, red, green, blue in pixels if red > 120 and max(green, blue) < 60]
    if not ball:
        return None
    column, row = (sum(values) / len(ball) for values in zip(*ball))
    coins = [(x, y) for x, y, red, green, blue in pixels if red > 150 and green > 110 and blue < 70]
    white = [1 for x, y, *colour in pixels if 2 < x < 120 and 2 < y < 40 and min(colour) > 220]
    ahead = any(x > WIDTH / 2 and abs(y - row) < HEIGHT / 15 for x, y in coins)
    return Sight(column, ahead, 10 < len(white) < 1000)


def take_a_coin(picture: Callable[[], bytes], press_right: Callable[[], None]) -> None:
    """The level has one coin in the ball's way as it rolls to the right."""

    def at_start() -> Sight | None:
        sight = sight_of(picture())
        return sight if sight and sight.coin_ahead and sight.has_text else None

    start = wait_for("the ball, a coin and the text", at_start)

    def is_taken() -> bool:
        press_right()
        sight = sight_of(picture())
        return bool(sight and sight.ball > start.ball + WIDTH / 6 and not sight.coin_ahead)

    wait_for("the ball to roll over the coin", is_taken)
