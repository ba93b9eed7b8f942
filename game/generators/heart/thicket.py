"""The third chamber. Sharp petals cut through the fallen stone, and hot colours burn back the briars."""

import numpy as np

from game.engine.tiles import POLLEN, THORNS
from game.generators.heart.bones import Bones, Dials, Draft, Stop, sow

BONES = Bones(
    "thicket",
    """
    ########################################################
    ####+++++++#########+++++++#######################++####
    ##+++++++++++++###+++++++++++####++++++++####++++++++###
    #+++......+++++++++++++++++++++++++++++++++++++....+++##
    #+.........+++++++++++++++++++++++++++++++++++.......++#
    #...........+++++++++++++++++++++++++++++++++.........+#
    #...........+++++++++####++++++++++++++++++++.........+#
    #..@........++++++++######+++++++++++++###++++.........#
    ########....++++++##########+++++++++######++++........#
    ##############################+++++##############......#
    #################################################......#
    ####++++++++#####################################......#
    ##+++++++++++++######++++++++######++++++++++###+......#
    #+++......+++++++++++++++++++++++++++++++++++++........#
    #+...........++++++.......++++++++......++++...........#
    #..>...................................................#
    ######.................................................#
    ######................................................##
    #####................................................###
    #####..................##............##.............!###
    #####..................##...........####################
    #######S#..#############################################
    ########################################################
    ########################################################
    """,
)
GALLERY = 10
"""The rows above this one are choked."""
CHOKE = np.zeros((24, 56))
CHOKE[:GALLERY, 11:46] = np.linspace(0.18, 0.52, 35)
"""Stone added under the roundest flower. It thickens along the way, so that a sharper one is seen to get further."""
CUT = 0.92
BEDS = (45, 19, 6.0), (30, 20, 12.0), (17, 20, 28.0)
"""Each bed of briars: its middle column, its row, and how much it spreads under the coldest flower."""
WIDEST_BED = 10
TOO_BLUNT = "Fallen stone chokes the way. Spikier petals would cut through it", "spikiness"
TOO_COLD = "The briars are too wide to leap. A hotter, redder flower would burn them back", "warmth"


def grow(dials: Dials) -> Draft:
    picture = BONES.flesh_out(dials, (CHOKE > 0) * (CHOKE - CUT * dials.spikiness))
    way = [Stop((column, 6), *TOO_BLUNT) for column in range(12, 47, 2)]
    sow(picture, POLLEN, *((column, 4) for column in range(14, 47, 4)), *((51, row) for row in (10, 12, 14)))
    for middle, row, spread in BEDS:
        width = min(2 + int(spread * (1 - dials.warmth)), WIDEST_BED)
        first = middle - width // 2
        sow(picture, THORNS, *((column, row) for column in range(first, first + width)))
        sow(picture, POLLEN, (middle, row - 3))
        way.append(Stop((first - 1, row), *TOO_COLD))
    stone = "Stone cut deep" if dials.spikiness > 0.78 else "Stone chipped" if dials.spikiness > 0.36 else "Stone uncut"
    briars = "Briars burnt back" if dials.warmth > 0.86 else "Briars singed" if dials.warmth > 0.4 else "Briars thrive"
    return Draft(picture, [*way, Stop((3, 15), *TOO_COLD)], {"spikiness": stone, "warmth": briars})
