"""Every kind of trial, by name."""

from game.campaign.trials.contract import Kind

KINDS: dict[str, Kind] = {}
