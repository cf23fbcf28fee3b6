# A hart's instruction cache.
counter(hits   "rows fetched")
counter(misses "lines refilled")
