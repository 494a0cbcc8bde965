"""The least that a Textual app can do: one Static, which a key updates."""

from textual import events
from textual.app import App, ComposeResult
from textual.widgets import Static


class Floor(App[None]):
    presses = 0

    def compose(self) -> ComposeResult:
        self.label = Static("pressed 0")
        yield self.label

    def on_key(self, event: events.Key) -> None:
        self.presses += 1
        self.label.update(f"pressed {self.presses}")


if __name__ == "__main__":
    Floor().run()
