"""What opens as the herbarium fills."""

from dataclasses import dataclass

from game.campaign.garden import Garden


@dataclass(frozen=True)
class Milestone:
    species: int
    name: str
    news: str

    def reached(self, garden: Garden) -> bool:
        return garden.species_earned() >= self.species


STALL = Milestone(5, "The stall", "A trader has set up in your garden, to buy, sell and post requests.")
CHARMS = Milestone(7, "Charms", "A blank charm hangs by the gate. Write a little of it, and the quill writes the rest.")
VAULTS = Milestone(10, "The vaults", "Each descent now ends in a guarded vault, and rarer flowers grow longer ones.")
RULE_LEVER = Milestone(20, "The grain lever", "Deep tombs gain a lever that changes how the stone wears.")
START_LEVER = Milestone(30, "The dream lever", "Deep tombs gain a lever that starts part of the cave afresh.")
HEART = Milestone(40, "The Heart", "Three chambers wait beyond the gate. Only flowers that you bred can open them.")
MILESTONES = STALL, CHARMS, VAULTS, RULE_LEVER, START_LEVER, HEART
