"""The second chamber. Each layer is a ledge up the shaft, and cool colours let the vines down."""

from game.engine.tiles import AIR, LEDGE, POLLEN, ROCK, THORNS, VINE, footholds
from game.generators.heart.bones import Bones, Dials, Draft, Stop, sow

BONES = Bones(
    "well",
    """
    ########################################################
    ######++++++++++++++#######++++#######++++#####++++++###
    ####++++++++++++++++++....+++++++...++++++..........++##
    ###+++++++.......+++........+++.......++..............+#
    ##+++++................................................#
    ##+++...............................................>..#
    ##++...........................................#########
    #+++...........................................#########
    #++.............................................########
    #++..............................................#######
    #++...................................###.........######
    #++..........................!........###.........######
    #+................!.........###........#..........######
    #+..............#####.......###........#..........++####
    #+..............#####........#.........#..........++####
    ##...............####........#.........#......++++++####
    ##...............###+........#........+#+.....+++++#####
    ##...............###++......+#+......++#++...++++++#####
    #................###+++....++#++....++###++++++++++#####
    #................####+++..++###++..+++###+++++++++######
    #................####+++++++###++++++#####+++++++#######
    #................#####+++++#####++++#######+++++########
    #................######+++##############################
    ##...............#######################################
    ##..@...........########################################
    ########################################################
    """,
)
FLOOR, LANDING = 25, 13
SIDES = range(10, 14), range(4, 8)
"""The ledges' columns, by turns from the top."""
VINES = {24: 14.0, 34: 10.0, 44: 4.6}
"""By column, each vine's length under the coolest flower. The farther, the shorter."""
ROOTS = 2
BASIN = slice(13, None), slice(21, None)
TOO_HIGH = "The ledges are too far apart. More layers would grow more of them", "layers"
TOO_DRY = "The vines hang too short. A cooler, bluer flower would let them down", "warmth"


def grow(dials: Dials) -> Draft:
    picture, way = BONES.flesh_out(dials), []
    picture[BASIN][(footholds(picture) & (picture == AIR))[BASIN]] = THORNS
    for number in range(1, dials.layers + 1):
        row = round(FLOOR + (LANDING - FLOOR) * number / (dials.layers + 1))
        columns = SIDES[(dials.layers - number) % 2]
        sow(picture, LEDGE, *((column, row) for column in columns))
        sow(picture, POLLEN, (columns[1], row - 1), (columns[2], row - 1))
        way.append(Stop((columns[1], row - 1), *TOO_HIGH))
    way.append(Stop((17, LANDING - 1), *TOO_HIGH))
    for column, longest in VINES.items():
        tip = ROOTS + int(longest * (1 - dials.warmth))
        picture[:ROOTS, column], picture[ROOTS : tip + 1, column] = ROCK, VINE
        sow(picture, POLLEN, (column + 2, 7))
        way.append(Stop((column, tip), *TOO_DRY))
    vines = "Long vines" if dials.warmth < 0.14 else "Short vines" if dials.warmth < 0.7 else "Withered vines"
    ledges = f"{dials.layers} ledge{'s' * (dials.layers > 1)} up the shaft"
    return Draft(picture, [*way, Stop((48, 5), *TOO_DRY)], {"layers": ledges, "warmth": vines})
