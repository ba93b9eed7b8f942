"""What the realm commands do for one item."""

import time
from pathlib import Path

from game.analysis.lie_of_land import lie_of_land
from game.analysis.realms import Realm, RealmChart, read_chart, realm_chart
from game.cli.level_work import open_level
from game.cli.output import Row, ms_since


def open_chart(path: Path | None) -> RealmChart:
    return read_chart(path) if path else realm_chart()


def realm_row(realm: Realm) -> Row:
    words = {"name": realm.name, "blurb": realm.blurb, "weather": realm.weather.name}
    return {"realm": realm.number, "place": realm.place, **words}


def classify_file(chart: RealmChart, legends: tuple[str, ...], path: Path) -> Row:
    began = time.perf_counter()
    level = open_level(path, legends)
    features = {name: round(float(value), 3) for name, value in lie_of_land(level).items()}
    return {"file": str(path), **realm_row(chart.classify(level)), "features": features, "ms": ms_since(began)}
