"""A batch of posts as one run of bytes, from which stretches are taken without copying them."""

import numpy as np
import polars as pl

_PLAIN = {
    **dict.fromkeys(["’", "‘", "´", "`", "&#39;", "&#039;", "&apos;"], "'"),
    **dict.fromkeys(["\xa0", "\u202f", "\u2009", "\t", "&nbsp;"], " "),
    **dict.fromkeys(["\r", "\u2028", "\u2029"], "\n"),
    **dict.fromkeys(["\u200b", "\ufeff", "\x02", "\x1f"], ""),
    "&amp;": "&",
    "&gt;": ">",
    "&lt;": "<",
    "&quot;": '"',
}
# Arrow gives a shorter value no buffer of its own.
_INLINE_BYTES = 12


class Page:
    """`texts` with plain apostrophes and spaces, their UTF-8 `bytes`, and where each `starts`."""

    def __init__(self, texts: pl.Series) -> None:
        self.texts = texts.fill_null("")
        odd = self.texts.str.contains_any(list(_PLAIN)).arg_true()
        self.texts.scatter(odd, self.texts.gather(odd).str.replace_many(_PLAIN))
        # Line breaks on either side of each text spare every check for its edges.
        padded = pl.concat([pl.Series([""]), self.texts, pl.Series(["\n" * _INLINE_BYTES])])
        self._joined = padded.str.join("\n").cast(pl.Binary)
        shared = self._joined.to_arrow(compat_level=pl.CompatLevel.newest()).buffers()[-1]
        self.bytes = np.frombuffer(shared, np.uint8)
        lengths = self.texts.str.len_bytes().to_numpy().astype(np.int64)
        self.ends = np.cumsum(lengths + 1)
        self.starts = self.ends - lengths

    def ahead(self, rows: np.ndarray, offsets: np.ndarray, reach: int) -> pl.Series:
        """Up to `reach` bytes of each row's text, from its offset on."""
        return self._between(offsets, self._whole(np.minimum(offsets + reach, self.ends[rows])))

    def behind(self, rows: np.ndarray, offsets: np.ndarray, reach: int) -> pl.Series:
        """Some `reach` bytes of each row's text, up to its offset."""
        return self._between(self._whole(np.maximum(offsets - reach, self.starts[rows])), offsets)

    def _whole(self, offsets: np.ndarray) -> np.ndarray:
        """Moves offsets inside a character back to its first byte."""
        while (inside := self.bytes[offsets] & 0xC0 == 0x80).any():
            offsets = offsets - inside
        return offsets

    def _between(self, starts: np.ndarray, ends: np.ndarray) -> pl.Series:
        spans = pl.DataFrame({"start": starts, "length": np.maximum(ends - starts, 0)})
        repeated = self._joined.new_from_index(0, len(starts))
        stretch = pl.col("bytes").bin.slice(pl.col("start"), pl.col("length")).cast(pl.String)
        return spans.with_columns(bytes=repeated).select(stretch).to_series()
