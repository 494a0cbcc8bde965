"""The screens. They hold no rules and no state of the fight."""

import os

# A key that moves the panes takes two frames, and at Textual's usual 60 a second the later one
# waits 17 ms. No frame is drawn while nothing changes. Textual reads this when it is imported.
os.environ.setdefault("TEXTUAL_FPS", "240")
