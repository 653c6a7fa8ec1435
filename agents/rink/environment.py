"""Importing this module registers the rink's Gymnasium environments."""

from agents.environments import register
from agents.rink.by_orders import OrderRaces
from agents.rink.by_ticks import TickRaces

ENVIRONMENT, ORDERS_ENVIRONMENT = "InsideLine/Rink-v0", "InsideLine/Orders-v0"

register(ENVIRONMENT, TickRaces)
register(ORDERS_ENVIRONMENT, OrderRaces)
