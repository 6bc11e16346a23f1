"""The card table in a terminal. It scrolls like a conversation, so it works on a pipe too."""
