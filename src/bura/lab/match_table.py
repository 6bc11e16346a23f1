"""The champion's match-winning chances: `python -m bura.lab.match_table "to=11 raises=on"`."""

import sys

from bura import NotationError, Rules, UnsupportedRules
from bura.bots.v2.equity import match_chance, step_of
from bura.bots.v2.shipped import model_for
from bura.kernel.game import to_game
from bura.kernel.standing import first_standing


def match_table(rules: Rules) -> str:
    """As Markdown: the chance, in per cent, of the side that leads, whose score names the row."""
    if rules.sides != 2:
        raise UnsupportedRules("a table for two sides", rules)
    table, game = model_for(rules, "the champion").table, to_game(rules)
    # Each is a name, a score, and whether the Crawford deal is still to come at that score.
    lines = [(str(score), score, rules.raises) for score in range(0, rules.to, step_of(game))]
    if rules.raises and rules.to > 1:
        lines.append((f"{rules.to - 1}, later", rules.to - 1, False))

    def cell(mine: int, theirs: int, is_crawford_due: bool) -> str:
        is_crawford = is_crawford_due and (mine, theirs).count(rules.to - 1) == 1
        standing = first_standing(0)._replace(
            score=(mine, theirs, 0, 0), is_crawford=int(is_crawford)
        )
        return f"{100 * match_chance(table, game, standing, 0):.1f}"

    rows = [["", *(name for name, _, _ in lines)], ["---:"] * (len(lines) + 1)]
    for name, mine, is_due in lines:
        rows.append(
            [f"**{name}**", *(cell(mine, theirs, is_due and too) for _, theirs, too in lines)]
        )
    return "\n".join(f"| {' | '.join(row)} |" for row in rows)


if __name__ == "__main__":
    try:
        print(match_table(Rules.parse(" ".join(sys.argv[1:]))))
    except (NotationError, UnsupportedRules) as error:
        sys.exit(str(error))
