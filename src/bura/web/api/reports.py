"""The route by which a player reports another."""

from fastapi import APIRouter, Request, Response
from pydantic import Field

from bura.cardroom import Transaction
from bura.cardroom.people.moderation import reports
from bura.web.api.accounts import DoneJson
from bura.web.api.bodies import Body
from bura.web.api.commands import perform
from bura.web.context import PlayerId, address_of, site_of
from bura.web.rates import REPORTS

router = APIRouter(tags=["players"])


class NewReport(Body):
    name: str = Field(description="The account that it is about.")
    text: str = Field(description=f"What happened, in at most {reports.LONGEST} characters.")


@router.post("/reports", response_model=DoneJson)
async def report(request: Request, player_id: PlayerId, body: NewReport) -> Response:
    """Only operators read it."""
    await site_of(request).rates.spend(REPORTS, address_of(request))

    def command(tx: Transaction) -> DoneJson:
        reports.make(tx, player_id, body.name, body.text)
        return {}

    return await perform(request, player_id, body, command)
