"""The device settings above an export's readings."""

from collections.abc import Sequence

from doings.io.columns import Row, plain_name
from doings.io.missing import MISSING_MARKS

_SENSOR_FIELDS = ("slope", "offset", "log interval", "high target", "low target", "set point")
_NOBODY = MISSING_MARKS - {"nan", "nat"}  # Those two are also names.


class Header:
    """`settings` holds each labelled line, and each cell of the sensor table as `Flow offset`."""

    def __init__(self, rows: Sequence[Row] = ()) -> None:
        self.settings: dict[str, str] = {}
        self._cells: dict[str, list[str]] = {}
        in_sensor_table = False
        for row in rows:
            cells = [cell.strip() for cell in row]
            start = next((at for at, cell in enumerate(cells) if cell), None)
            if start is None:
                continue
            label, values = cells[start].rstrip(": "), cells[start + 1 :]
            self._cells[plain_name(label)] = values
            if plain_name(label) == "sensor":
                in_sensor_table = True
            elif in_sensor_table:
                fields = zip(_SENSOR_FIELDS, values, strict=False)
                self.settings |= {f"{label} {name}": value for name, value in fields if value}
            else:
                self.settings[label] = ", ".join(filter(None, values))

    @property
    def participant(self) -> str | None:
        name = self._cell("participantid")
        return None if plain_name(name) in _NOBODY else name

    @property
    def dates(self) -> list[str]:
        """The dates that are spelt as the readings' are. The download date need not be."""
        return [self._cell("datetimehardware"), self._cell("datetimesoftware")]

    @property
    def flow_set_point(self) -> float | None:
        return self._number("flow", _SENSOR_FIELDS.index("set point")) or None

    @property
    def off_seconds(self) -> float:
        """The pause of the duty cycle."""
        return self._number("systemtimes", 1)

    def _cell(self, label: str, position: int = 0) -> str:
        return "".join(self._cells.get(label, [])[position : position + 1])

    def _number(self, label: str, position: int) -> float:
        text = self._cell(label, position).replace(",", ".")
        return float(text) if text.replace(".", "", 1).isdecimal() else 0
