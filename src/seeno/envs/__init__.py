"""PettingZoo environments: `nimmt_v0` and `geier_v0`. The other modules are not public."""

from seeno.extras import require

require("pettingzoo", "envs")
