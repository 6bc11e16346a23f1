"""A sitting: game after game against one bot, until the person leaves."""

import shlex
from collections import Counter
from contextlib import suppress

from bura.bots import Bot
from bura.cli.signals import interruptible, uninterrupted
from bura.cli.terminal import story
from bura.cli.terminal.advice import advise
from bura.cli.terminal.game import COMPUTER, PERSON, Game, games
from bura.cli.terminal.saving import Shelf
from bura.cli.terminal.screen import MOST_TYPED, Screen
from bura.cli.terminal.table import draw_table
from bura.cli.terminal.typed_moves import Refused, read_command, read_move, words_of
from bura.rules import Action, Rules, View

_YES, _NO = ("", "y", "yes", "ok", "sure"), ("n", "no", "q", "quit", "exit")
_LEAVING = (EOFError, KeyboardInterrupt)


class Sitting:
    def __init__(self, screen: Screen, bot: Bot, rules: Rules, shelf: Shelf) -> None:
        self._screen, self._bot, self._rules, self._shelf = screen, bot, rules, shelf
        self._opponent = bot.name.partition("@")[0].title()
        self._wins: Counter[int | None] = Counter()

    def play(self, seed: int | None) -> None:
        with interruptible(), suppress(*_LEAVING):
            self._screen.say(f"Bura against {self._opponent}", "bold")
            self._screen.say(
                f"Take {self._rules.target} points in tricks, then claim.\n"
                "At any turn you can type hint, rules, help or quit."
            )
            if self._rules.to > 1:
                self._screen.say(f"The first to score {self._rules.to} in deals wins the match.")
            for game in games(self._bot, self._rules, seed):
                if not (self._play_and_save(game) and self._wants_another()):
                    return

    def _play_and_save(self, game: Game) -> bool:
        """Whether the person is still there. However the game stops, it is saved first."""
        screen, is_there = self._screen, False
        try:
            with suppress(*_LEAVING):
                self._play_out(game)
                is_there = game.is_over
        finally:
            with uninterrupted():
                path = self._shelf.save(game.record(), game.began)
        if not game.is_over:
            screen.say(f"\nYou resign. {self._opponent} wins.")
        self._wins[game.winner] += 1
        screen.say("\nThe record is saved. To go over your moves:", "dim")
        screen.show(f"  bura review {shlex.quote(str(path))}")
        return is_there

    def _play_out(self, game: Game) -> None:
        screen = self._screen
        screen.say("\nThe shuffle's commitment, for bura verify:", "dim")
        screen.show(f"  {game.commitment}")
        while self._play_deal(game) and not game.is_over:
            screen.pause()
            game.deal()
        if game.is_over and self._rules.to > 1:
            verdict = story.match_verdict(game.view, game.winner, self._opponent)
            screen.say(f"\n{verdict}", "bold green" if game.winner == PERSON else "bold")

    def _play_deal(self, game: Game) -> bool:
        """Whether it was played to its end."""
        screen, told = self._screen, 0
        if self._rules.to > 1:
            screen.say(f"\n{story.opening(game.view, self._opponent)}", "bold")
        while True:
            view = game.view
            for sentence in story.tell(view.history, told, self._opponent):
                screen.say(sentence)
            told = len(view.history)
            if view.result:
                break
            if view.turn == COMPUTER:
                screen.pause()
                game.let_computer_play()
            elif action := self._ask_move(view):
                game.play(action)
            else:
                return False
        screen.say()
        for line in story.count_piles(view, self._opponent):
            screen.say(f"  {line}")
        verdict = story.verdict(view, view.result, self._opponent)
        screen.say(f"\n{verdict}", "bold green" if view.result.winner == PERSON else "bold")
        return True

    def _ask_move(self, view: View) -> Action | None:
        """A legal action, or None if the person quits."""
        screen = self._screen
        draw_table(screen, view, self._opponent)
        while (command := read_command(line := screen.ask("> "))) != "quit":
            if len(line) > MOST_TYPED:
                screen.say(f"A move is at most {MOST_TYPED} characters.", "yellow")
            elif command:
                screen.say(advise(command, view))
            elif not line.strip():
                draw_table(screen, view, self._opponent)
            else:
                try:
                    return read_move(line, view)
                except Refused as refusal:
                    screen.say(str(refusal), "yellow")
        return None

    def _wants_another(self) -> bool:
        wins = self._wins
        draws = f", drawn {wins[None]}" if wins[None] else ""
        self._screen.say(f"\nGames: you {wins[PERSON]}, {self._opponent} {wins[COMPUTER]}{draws}.")
        with suppress(*_LEAVING):
            while True:
                answer = " ".join(words_of(self._screen.ask("Play again? [Y/n] "))[:1])
                # A pipe may hold moves without end, so only a person is asked twice.
                if answer in _YES + _NO or not self._screen.is_live:
                    return answer in _YES
        self._screen.say()
        return False
