"""An action under way: its keys, the figures that it reads, and the stacks that they make."""
