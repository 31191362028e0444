"""A seeded generator that gives the same numbers on every interpreter."""


class Random:
    """Wichmann and Hill's three generators. Every product fits a small int, so nothing is allocated."""

    def __init__(self, seed: int = 0) -> None:
        self.seed(seed)

    def seed(self, seed: int) -> None:
        self._a = seed % 30268 + 1
        self._b = seed // 7 % 30306 + 1
        self._c = seed // 30268 % 30322 + 1
        for _ in range(4):  # neighbouring seeds start alike
            self.below(1)

    def below(self, limit: int) -> int:
        """A number from 0 to `limit` - 1, for limits up to 30,000."""
        self._a = self._a * 171 % 30269
        self._b = self._b * 172 % 30307
        self._c = self._c * 170 % 30323
        return (self._a + self._b + self._c) % 30269 * limit // 30269
