"""How often the coach may be asked."""

from starlette.requests import HTTPConnection

from bura.web.context import address_of, find_player, site_of
from bura.web.rates import Rate

# Each for one player. An address, which a club may share, gets `_PLAYERS_PER_ADDRESS` times this.
REVIEWS = Rate("reviews", most=60, seconds=60)  # those that have to be made
UPLOADS = Rate("uploads", most=20, seconds=60)
REPLAYS = Rate("replays", most=120, seconds=60)  # and checks of the computer's moves

_PLAYERS_PER_ADDRESS = 20


async def spend(request: HTTPConnection, rate: Rate) -> None:
    rates, address = site_of(request).rates, address_of(request)
    if player_id := await find_player(request):
        await rates.spend(rate, player_id)
    # Whoever opens a shared link may be nobody yet, and so counts only here.
    await rates.spend(rate._replace(most=rate.most * _PLAYERS_PER_ADDRESS), address)
