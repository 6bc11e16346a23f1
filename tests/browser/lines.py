"""What lies between a page and its sockets, for a test to watch, deafen or cut."""

import json
import re


class Line:
    """One connection. While `delivers` or `answers` is off, messages that way are lost."""

    def __init__(self, route):
        self.url = route.url
        self.sent, self.heard = [], []  # by the page, and from the site, lost ones too
        self.delivers = self.answers = self.is_open = True
        self.page_end, self._site_end = route, route.connect_to_server()
        route.on_message(self._from_page)
        route.on_close(lambda code, reason: self._close_site_end())
        self._site_end.on_message(self._from_site)

    def go_dead(self):
        self.delivers = self.answers = False

    def cut(self):
        self.page_end.close()
        self._close_site_end()

    def tell(self, **message):
        self.page_end.send(json.dumps(message))

    def _close_site_end(self):
        self.is_open = False
        self._site_end.close()

    def _from_page(self, text):
        self.sent.append(json.loads(text))
        if self.delivers:
            self._site_end.send(text)

    def _from_site(self, text):
        self.heard.append(json.loads(text))
        if self.answers:
            self.page_end.send(text)


class Lines(list):
    """Each connection to that place that the visitor's pages make from now on, in order."""

    def __init__(self, visitor, place=r"games/[\w-]+"):
        self.are_refused = False
        self.posted = []  # the key of each move that goes by HTTP
        self._visitor = visitor
        visitor.context.route_web_socket(re.compile(f"/{place}/live"), self._connect)
        visitor.context.on("request", self._note_request)

    @property
    def moved(self):
        """The key of each move that a page has put on a socket."""
        return [message["key"] for line in self for message in line.sent if "action" in message]

    def until(self, condition):
        return self._visitor.until(condition)

    def up(self, number=1):
        """That connection, once the page has had its first message."""
        self.until(lambda: len(self) >= number and self[number - 1].heard)
        self._visitor.fetch("/health")
        return self[number - 1]

    def _connect(self, route):
        if self.are_refused:
            route.close()
        else:
            self.append(Line(route))

    def _note_request(self, request):
        if "/actions?" in request.url:
            self.posted.append(request.headers["idempotency-key"])
