"""A sitting: game after game against one bot, until the person leaves."""

import shlex
from collections import Counter
from contextlib import suppress

from bura.bots import Bot
from bura.cli.signals import interruptible, uninterrupted
from bura.cli.terminal import story, verdicts
from bura.cli.terminal.advice import advise
from bura.cli.terminal.game import Game, games
from bura.cli.terminal.names import PERSON, Names
from bura.cli.terminal.rule_book import introduction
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
        self._names = Names.at(rules, self._opponent)
        self._wins: Counter[int] = Counter()  # by side
        self._draws = 0

    def play(self, seed: int | None) -> None:
        with interruptible(), suppress(*_LEAVING):
            variant = "" if self._rules.has_standard_deals else f" ({self._rules})"
            self._screen.say(f"Bura{variant} against {self._opponent}", "bold")
            for line in introduction(self._rules, self._names, self._opponent):
                self._screen.say(line)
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
            screen.say(f"\nYou resign. {verdicts.winning(game.winning_sides, self._names)}")
        self._wins.update(game.winning_sides)
        self._draws += not game.winning_sides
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
            verdict = verdicts.match_verdict(game.view, game.winning_sides, self._names)
            screen.say(f"\n{verdict}", "bold green" if PERSON in game.winning_sides else "bold")

    def _play_deal(self, game: Game) -> bool:
        """Whether it was played to its end."""
        screen, told = self._screen, 0
        if self._rules.to > 1:
            screen.say(f"\n{verdicts.opening(game.view, self._names)}", "bold")
        while True:
            view = game.view
            for sentence in story.tell(view, told, self._names):
                screen.say(sentence)
            told = len(view.history)
            if view.result:
                break
            if view.turn is not None and view.turn != PERSON:
                screen.pause()
                game.let_computer_play(view.turn)
            elif action := self._ask_move(view):
                game.play(action)
            else:
                return False
        screen.say()
        for line in verdicts.count_piles(view, self._names):
            screen.say(f"  {line}")
        verdict = verdicts.deal_verdict(view, view.result, self._names)
        screen.say(f"\n{verdict}", "bold green" if view.result.winner == PERSON else "bold")
        for line in verdicts.penalties(view, self._names):
            screen.say(line)
        return True

    def _ask_move(self, view: View) -> Action | None:
        """A legal action, or None if the person quits."""
        screen = self._screen
        draw_table(screen, view, self._names)
        while (command := read_command(line := screen.ask("> "))) != "quit":
            if len(line) > MOST_TYPED:
                screen.say(f"A move is at most {MOST_TYPED} characters.", "yellow")
            elif command:
                screen.say(advise(command, view))
            elif not line.strip():
                draw_table(screen, view, self._names)
            else:
                try:
                    return read_move(line, view)
                except Refused as refusal:
                    screen.say(str(refusal), "yellow")
        return None

    def _wants_another(self) -> bool:
        wins = self._wins
        draws = f", drawn {self._draws}" if self._draws else ""
        won = (f"{self._names.within(side)} {wins[side]}" for side in range(self._rules.sides))
        self._screen.say(f"\nGames: {', '.join(won)}{draws}.")
        with suppress(*_LEAVING):
            while True:
                answer = " ".join(words_of(self._screen.ask("Play again? [Y/n] "))[:1])
                # A pipe may hold moves without end, so only a person is asked twice.
                if answer in _YES + _NO or not self._screen.is_live:
                    return answer in _YES
        self._screen.say()
        return False
