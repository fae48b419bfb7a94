"""Which control steers which player. A seat that has no control is the computer's."""

from gridclaim.hardware.controls import Control


class Seating:
    def __init__(self) -> None:
        self.seats: tuple[list[Control], list[Control]] = ([], [])

    @property
    def humans(self) -> tuple[bool, ...]:
        return tuple(map(bool, self.seats))

    def players_held_by(self, holder: str | None) -> list[int]:
        return [
            player
            for player, seat in enumerate(self.seats)
            if holder is not None and any(control.holder == holder for control in seat)
        ]

    def player_of(self, control: Control) -> int | None:
        if not control.steers:
            return next(iter(self.players_held_by(control.holder)), None)
        names = [[seated.name for seated in seat] for seat in self.seats]
        return next((player for player, seat in enumerate(names) if control.name in seat), None)

    def join(self, control: Control, *, is_open: bool) -> int | None:
        """The control's player, seating it if it can be. An empty seat is taken only while `is_open`."""
        seated = self.player_of(control)
        if seated is not None and (not is_open or not control.steers or control.player in (None, seated)):
            return seated
        player = self._seat_for(control, is_open)
        if player is not None:
            for seat in self.seats:
                seat[:] = [other for other in seat if not _gives_way(other, control)]
            self.seats[player].append(control)
        return player

    def leave(self, holder: str) -> None:
        for seat in self.seats:
            seat[:] = [control for control in seat if control.holder != holder]

    def _seat_for(self, control: Control, is_open: bool) -> int | None:
        held = self.players_held_by(control.holder)
        empty = [player for player, seat in enumerate(self.seats) if is_open and not seat]
        if (wanted := control.player) is not None:
            # The builder assigns wired controls, so they may share any seat. A guest cannot take over another's.
            is_wired = control.holder is None
            if wanted in empty or wanted in held or (is_wired and self.seats[wanted]):
                return wanted
        kept = [player for player in held if not any(other.steers for other in self.seats[player])]
        return next(iter(kept or empty or (held if len(held) == 1 else [])), None)


def _gives_way(seated: Control, newcomer: Control) -> bool:
    return seated.name == newcomer.name or (not seated.steers and seated.holder == newcomer.holder)
