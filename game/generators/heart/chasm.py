"""The first chamber. Each petal is a stepping stone, and spikes put thorns on them."""

import math

from game.engine.tiles import POLLEN, ROCK, THORNS
from game.generators.heart.bones import Bones, Dials, Draft, Stop, sow

BONES = Bones(
    "chasm",
    """
    ################################################################
    #########++++++++++####+++++++++++++++++++####++++++++++########
    #####+++++++++++++++##+++++++++++++++++++++##+++++++++++++######
    ###+++++++++++++++++##++++++.........++++++##+++++++++++++++####
    ##++++++++......++++++++.................+++++++.....+++++++++##
    #++++++...........++++.....................+++..........+++++++#
    #++++......................................................++++#
    #++..........................................................++#
    #+............................................................+#
    #..............................................................#
    #..............................................................#
    #..............................................................#
    #..............................................................#
    #............................................................>.#
    #.@........................................................#####
    #####......................................................#####
    #####.......................................................####
    ####........................................................####
    ####.........................................................###
    ###..........................................................###
    ###...........................................................##
    ##............................................................##
    """,
)
NEAR_BANK, FAR_BANK = 3, 60
"""The columns where a stone would lie if it were part of each bank."""
WIDENING = 0.46
"""Gaps widen toward the far bank, so that a better flower is seen to get further."""
CROWDED = 0.4
"""For this share of the way, stones lie close and are small."""
FIRST_THORNS, LAST_THORNS = 0.36, 0.9
"""The spikiness that thorns the farthest stone, and the nearest."""
TOO_FAR = Stop((FAR_BANK, 13), "The stones lie too far apart. More petals would grow more of them", "petals")


def grow(dials: Dials) -> Draft:
    picture, way, thorned = BONES.flesh_out(dials), [], 0
    for number in range(1, dials.petals + 1):
        even = number / (dials.petals + 1)
        along = even - WIDENING * even * (1 - even)
        column = round(NEAR_BANK + (FAR_BANK - NEAR_BANK) * along)
        top = round(15 - along - 2.6 * math.sin(math.pi * along) + 1.2 * math.sin(3 * math.tau * along))
        columns = range(column - (along > CROWDED), column + 2)
        picture[top : top + 1 + (along > CROWDED), columns] = picture[top : top + 2 + len(columns) // 3, column] = ROCK
        stop = TOO_FAR._replace(cell=(column, top - 1))
        if dials.spikiness > LAST_THORNS + (FIRST_THORNS - LAST_THORNS) * math.sqrt(along):
            sow(picture, THORNS, *((each, top - 1) for each in columns))
            stop = Stop(stop.cell, "Thorns cover the stones. Rounder petals would leave them bare", "spikiness")
            thorned += 1
        sow(picture, POLLEN, (column, top - 3))
        way.append(stop)
    thorns = f"{thorned} of them thorned" if thorned else "No thorns"
    return Draft(picture, [*way, TOO_FAR], {"petals": f"{dials.petals} stepping stones", "spikiness": thorns})
