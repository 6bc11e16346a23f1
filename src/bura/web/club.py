"""What every page says on the operators' behalf. It comes from memory, and costs no query."""

from starlette.requests import HTTPConnection

from bura.cardroom.people.moderation import settings
from bura.web.context import reader_of, site_of

INVITATION_COOKIE = "bura_invitation"
DISMISSED_COOKIE = "bura_dismissed"  # set by js/inbox/notice.js


def banners(request: HTTPConnection) -> dict[str, object]:
    """The values of notice.html."""
    bulletin, cookies = site_of(request).room.feeds.bulletin, request.cookies
    is_invited = settings.admits(bulletin.invitation, cookies.get(INVITATION_COOKIE, ""))
    is_shut_out = reader_of(request) == "" and not is_invited
    notice = None if is_shut_out else bulletin.notice
    is_dismissed = notice and cookies.get(DISMISSED_COOKIE) == str(notice.posted_ms)
    return {"notice_to_all": None if is_dismissed else notice, "is_shut_out": is_shut_out}
