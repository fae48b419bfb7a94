"""The players of this server and their browsers. Every request looks here, so it is all in memory."""

import secrets
import time
from collections import defaultdict
from dataclasses import replace

from gridclaim.app import limits
from gridclaim.app.access import ForbiddenError, digest
from gridclaim.app.limits import LimitError
from gridclaim.core.errors import SetupError
from gridclaim.play.match.party import new_token
from gridclaim.play.match.record import new_id
from gridclaim.play.match.seats import Seat
from gridclaim.play.storage import players
from gridclaim.play.storage.players import Browser, Profile, RemovePlayer, SaveBrowser, SaveProfile, SetDoor
from gridclaim.play.storage.rows import HOST
from gridclaim.play.storage.store import Store

# Noting every visit would be a write for every request.
_SEEN_STEP_SECONDS = 3600


class Roster:
    """With `is_hosts_own`, only this computer can connect, so every browser is the host's."""

    def __init__(self, store: Store, *, is_hosts_own: bool) -> None:
        self._store, self._is_hosts_own = store, is_hosts_own
        known = store.read_at_start(players.everyone) or players.Everyone(
            [Profile(HOST, new_id())], [], False
        )
        self.profiles = {profile.id: profile for profile in known.profiles}
        self.is_door_closed = known.is_door_closed
        self._browsers: dict[str, Browser] = {}
        self._marks: dict[int, set[str]] = defaultdict(set)
        self._links: dict[str, tuple[int, float]] = {}
        for browser in known.browsers:
            self._note(browser)

    def player_of(self, mark: str | None) -> int | None:
        """Whose a browser is, or was until it was signed out."""
        if self._is_hosts_own:
            return HOST
        return browser.player if (browser := self._browsers.get(mark or "")) else None

    def is_signed_out(self, mark: str) -> bool:
        return mark in self._browsers and self._browsers[mark].is_signed_out

    def marks_of(self, player: int) -> list[str]:
        return list(self._marks.get(player, ()))

    def browsers_of(self, player: int) -> list[Browser]:
        """Those that are signed in, the latest first."""
        found = (self._browsers[mark] for mark in self.marks_of(player))
        return sorted((each for each in found if not each.is_signed_out), key=lambda each: -each.seen)

    def last_seen(self, player: int) -> float:
        return max((each.seen for each in self.browsers_of(player)), default=self.profiles[player].created)

    def by_tag(self, tag: str) -> Profile:
        for profile in self.profiles.values():
            if profile.tag == tag:
                return profile
        raise SetupError("there is no such player")

    def see(self, mark: str) -> None:
        browser = self._browsers.get(mark)
        if browser and time.time() - browser.seen > _SEEN_STEP_SECONDS:
            self._save(replace(browser, seen=time.time()))

    def require_open_door(self) -> None:
        if self.is_door_closed:
            raise ForbiddenError("the host is not taking new players just now")
        if len(self.profiles) >= limits.MAX_PLAYERS:
            raise LimitError(f"this server is full: it takes {limits.MAX_PLAYERS:,} players")

    def admit(self, mark: str, label: str) -> Profile:
        # Random, so that two servers on one store do not pick the same.
        profile = self._update(Profile(HOST + 1 + secrets.randbits(52), new_id(), created=time.time()))
        self._save(Browser(mark, profile.id, label, time.time()))
        return profile

    def adopt(self, mark: str, label: str, player: int) -> int | None:
        """Make a browser this player's. If it was another's last, that one merges into this one, and is returned."""
        former = self._browsers[mark].player if mark in self._browsers else None
        if former == player:
            return None
        if player != HOST and len(self.browsers_of(player)) >= limits.MAX_BROWSERS_A_PLAYER:
            raise LimitError(f"a player may have {limits.MAX_BROWSERS_A_PLAYER} devices; sign one out first")
        self._save(Browser(mark, player, label, time.time()))
        if former is None or former == HOST or self.browsers_of(former):
            return None
        self.remove(former, heir=player)
        return former

    def rename(self, player: int, name: str) -> None:
        self._update(replace(self.profiles[player], name=Seat(name).name))

    def enter_daily_table(self, player: int, is_in: bool) -> None:
        if is_in and not self.profiles[player].name:
            raise SetupError("take a name first, since the table shows it")
        self._update(replace(self.profiles[player], is_in_daily_table=is_in))

    def block(self, player: int, is_blocked: bool) -> None:
        if player == HOST:
            raise SetupError("the host cannot be blocked")
        self._update(replace(self.profiles[player], is_blocked=is_blocked))

    def set_door(self, is_closed: bool) -> None:
        self.is_door_closed = is_closed
        self._store.write(SetDoor(is_closed))

    def sign_out(self, mark: str) -> None:
        self._save(replace(self._browsers[mark], is_signed_out=True))

    def remove(self, player: int, heir: int | None = None) -> None:
        del self.profiles[player]
        for browser in [self._browsers.pop(mark) for mark in self._marks.pop(player, ())]:
            if heir is not None:
                self._note(replace(browser, player=heir))
        self._store.write(RemovePlayer(player, heir))

    def new_link(self, player: int) -> str:
        """A token that brings one more browser in, once. It replaces the player's earlier one."""
        token, now = new_token(), time.monotonic()
        self._links = {key: link for key, link in self._links.items() if link[0] != player and link[1] > now}
        self._links[digest(token)] = player, now + limits.LINK_MINUTES * 60
        return token

    def owner_of_link(self, token: str, *, use: bool) -> Profile:
        player, expiry = self._links.get(digest(token), (None, 0.0))
        if player is None or player not in self.profiles or expiry < time.monotonic():
            raise ForbiddenError("this link has been used or is too old; make a new one on your other device")
        if use:
            del self._links[digest(token)]
        return self.profiles[player]

    async def clean_away(self) -> None:
        """Forget the players who never played, once they have stayed away."""

        def is_gone(player: int) -> bool:
            is_kept = player == HOST or player not in self.profiles or self.profiles[player].is_blocked
            return not is_kept and self.last_seen(player) < time.time() - limits.UNUSED_PLAYER_DAYS * 86_400

        for player in list(filter(is_gone, self.profiles)):
            if await self._store.read(players.never_played, [player]) and is_gone(player):
                self.remove(player)

    def _update(self, profile: Profile) -> Profile:
        self.profiles[profile.id] = profile
        self._store.write(SaveProfile(profile))
        return profile

    def _save(self, browser: Browser) -> None:
        self._note(browser)
        self._store.write(SaveBrowser(browser))

    def _note(self, browser: Browser) -> None:
        if earlier := self._browsers.get(browser.mark):
            self._marks[earlier.player].discard(browser.mark)
        self._browsers[browser.mark] = browser
        self._marks[browser.player].add(browser.mark)
