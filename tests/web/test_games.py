"""The games, and a user's program with a loop of its own."""

import subprocess

from .browser import wait_for
from .pages import NATIVE, Case, pixels, share_of

# Notes the loudest sample that reaches the speakers. A recorder misses none, however slow the frames.
LISTEN = """window.loudest = 0;
const connect = AudioNode.prototype.connect;
AudioNode.prototype.connect = function (to, ...rest) {
  if (to instanceof AudioDestinationNode) {
    const recorder = window.recorder = this.context.createScriptProcessor(16384);
    recorder.onaudioprocess = ({inputBuffer}) => loudest = Math.max(loudest, ...inputBuffer.getChannelData(0));
    connect.call(connect.call(this, recorder), to);
  }
  return connect.call(this, to, ...rest);
};"""


class Games(Case):
    SIZE = (480, 270)

    def start(self, game: str) -> None:
        self.visit(f"web/games/{game}/")
        self.wait_for_frames(3)

    def test_each_plays_as_it_does_natively(self) -> None:
        for game in ("breakout", "pong", "crypt"):
            with self.subTest(game):
                words = ["--headless", "--frames", "600"]
                before = len(self.tab.printed("log"))
                self.visit(f"web/games/{game}/?" + "&".join(f"arg={word}" for word in words))
                self.tab.wait("message.textContent.startsWith('It has ended')")
                expected = subprocess.check_output([NATIVE / game, *words], text=True).splitlines()
                self.assertEqual(self.tab.printed("log")[before:], expected)
                self.assertTrue(expected[-1].startswith("hash "))

    def test_keys_start_a_game_and_it_sounds(self) -> None:
        self.tab.call("Page.addScriptToEvaluateOnNewDocument", source=LISTEN)
        for game in ("breakout", "crypt"):  # effects, and music that is streamed
            with self.subTest(game):
                self.start(game)
                self.assertEqual(self.tab.ask("loudest"), 0)

                def play_on() -> bool:
                    self.tab.key("Enter", "Enter")
                    self.tab.key("Space", " ")
                    self.wait_for_frames(5)
                    return bool(self.tab.ask("loudest > 0.01"))

                wait_for(play_on, "sound")
                self.assertGreater(len(set(pixels(self.tab.screenshot()))), 100)
                self.assertEqual(self.tab.complaints(), [])

    def test_the_stress_test_draws(self) -> None:
        self.start("stress")
        self.assertGreater(len(set(pixels(self.tab.screenshot()))), 100)
        self.assertEqual(self.tab.complaints(), [])

    def test_playing_online_says_what_it_lacks(self) -> None:
        self.visit("web/games/pong/?arg=--host")
        wait_for(lambda: "ENet" in "".join(self.tab.complaints()), "the error")

    def test_a_loop_of_ones_own_gets_its_events(self) -> None:
        self.visit("command.html")
        self.tab.ask("void (window.ending = command('own/own.js', ['play'], []))")
        self.wait_for_frames(2)
        self.assertEqual(share_of((0, 255, 0), self.tab.screenshot()), 1)

        def expect(*lines: str) -> None:
            wait_for(lambda: self.tab.printed("log")[-len(lines) :] == list(lines), str(lines))

        self.tab.key("KeyW", "Ц", 8)
        expect("press w 1", "text Ц", "release w 1")
        names = {"Numpad7": "keypad_7", "PageDown": "page_down", "F10": "f10", "Digit1": "1"}
        for code, name in (names | {"ArrowLeft": "left", "Quote": "apostrophe"}).items():
            self.tab.key(code, code)
            expect(f"press {name} 0", f"release {name} 0")
        self.tab.click(30, 40)
        expect("move 30 40", "press mouse_left 0", "release mouse_left 0")
        self.tab.call("Input.dispatchMouseEvent", type="mouseWheel", x=30, y=40, deltaX=0, deltaY=-200)
        expect("wheel 2")
        pad = "{mapping: 'standard', axes: [0, -0.5], buttons: [{}, {}, {pressed: true}]}"
        self.tab.ask(f"void (navigator.getGamepads = () => [null, {pad}])")
        expect("press pad_x 0", "axis pad_left_y 0.5")
        self.tab.resize(300, 200, 2)
        expect("size 600 400 2")
        self.tab.key("Escape", "Escape")
        self.assertEqual(self.tab.ask("ending")["status"], 7)
        self.assertEqual(self.tab.complaints(), [])
