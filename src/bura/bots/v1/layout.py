"""The layout of the first networks."""

from bura.bots.layout import Layout
from bura.bots.v1.critic import CRITIC_FEATURES, describe
from bura.bots.v1.features import FEATURES, observe
from bura.bots.v1.terms import CHOICES
from bura.kernel.bits import PACK_SIZE

# For each card (suits in `suit_order`), the chances that it is in their hand and in my pile.
# Only training reads that belief: having to learn it shapes what the layers below notice.
_BELIEFS = 2 * PACK_SIZE

LAYOUT = Layout(observe, describe, FEATURES, CRITIC_FEATURES, CHOICES, 2 * CHOICES + _BELIEFS)
