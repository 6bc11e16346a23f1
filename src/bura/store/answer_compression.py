"""Deflate with a preset dictionary, since one answer is too short to repeat its own field names."""

import zlib

# Stored rows need these very bytes, so never edit them, whatever the API's fields become.
_DICTIONARY = (
    b'{"id":"","balance":"100000000.00","held":"0.00","commitment":"","can_refill":false,'
    b'"unfinished":[],"challenges":[],"name":null,"is_bot":false,"rating":null,'
    b'"is_provisional":false,"plays":null}'
    b'"status":"cancelled","status":"over","role":"spectator","role":"invited","kind":"computer",'
    b'"kind":"friend","bot":"champion@","is_computer":false,"is_creator":true,"is_invited":false},'
    b'"outcome":{"winner":0,"reason":"resigned","forfeited_by":1,"payout":"0.00","winners":[0],'
    b'"score":[0,0],"deals":[{"number":1,"leader":0,"result":null,"value":1,"score":[0,0],'
    b'"is_crawford":false}]},"proof":{"server_seed":"","seeds":["",""],"deck":[""],"decks":[[""]]}}'
    b'{"kind":"lead","seat":0,"cards":[""]},{"kind":"beat","seat":1,"cards":[""]},'
    b'{"kind":"discard","seat":1,"cards":["??"]},{"kind":"draw","seat":0,"cards":["??"]},'
    b'{"id":"","version":0,"kind":"anyone","status":"open","role":"creator","seat":null,'
    b'"stake":"10000.00","rules":{"name":"standard","bura_wins":"deal"},"commitment":"",'
    b'"bot":null,"creator":{\n0\n:false},"creator_seat":null,"players":null,"seats":null,'
    b'"invited":null,"expires_in_ms":600000,"clock":{"move_ms":30000,"reserve_ms":[60000,60000],'
    b'"left_ms":null},"rematch_of":null,"rematch":null,"series":null,"next_deal_in_ms":null,'
    b'"assisted":false,"unrated":false,"tournament":null,"view":null,"outcome":null,"proof":null}'
    b'","version":1,"kind":"anyone","status":"playing","role":"opponent","seat":0,"stake":"'
    b'","bot":null,"creator":{"name":null,"is_bot":false},"creator_seat":1,'
    b'"players":[{"name":null,"is_bot":false},{"name":null,"is_bot":false}],"seats":null,'
    b'"players":[{\n0\n:false},{\n1\n:false}],"seats":null,'
    b'"invited":null,"expires_in_ms":null,"clock":{"move_ms":30000,"reserve_ms":[60000,60000],'
    b'"left_ms":90000},"rematch_of":null,"rematch":null,"series":null,"next_deal_in_ms":null,'
    b'"assisted":false,"unrated":false,"tournament":null,"view":{"seat":0,'
    b'"rules":{"name":"standard","bura_wins":"deal"},"form":{"sides":[0,1],"hand_size":3,'
    b'"deal_end":"claim","has_open_discards":false,"has_penalties":false},"target":31,'
    b'"hand":["","",""],"trump_card":"","stock":30,"table":[],"turn":0,"points":[0,0],'
    b'"face_down":[0,0],"legal":[],"objections":{},"legal":["lead ","lead ","claim"],'
    b'"objections":{"":"mixed_suits","":"mixed_suits"},'
    b'"history":[{"kind":"deal","seat":0,"cards":["??","??","??"]},'
    b'{"kind":"deal","seat":1,"cards":["??","??","??"]}],"result":null,"hands":null,"piles":null,'
    b'"trick":[],"leader":0,"deal_number":1,"score":[0,0],"score_before":[0,0],"value":1,'
    b'"offer":null,"last_raiser":null,"is_crawford":false},"outcome":null,"proof":null}'
)
_WINDOW_BITS = 13  # setting up the default 32 KB would cost more than the compression
_MEMORY_LEVEL = 5


def compress(text: str) -> bytes:
    deflating = zlib.compressobj(wbits=_WINDOW_BITS, memLevel=_MEMORY_LEVEL, zdict=_DICTIONARY)
    return deflating.compress(text.encode()) + deflating.flush()


def decompress(data: bytes) -> str:
    return zlib.decompressobj(_WINDOW_BITS, _DICTIONARY).decompress(data).decode()
