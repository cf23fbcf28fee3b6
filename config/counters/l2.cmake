# A tile's slice of the L2. An L1's eviction is neither a hit nor a miss.
counter(hits        "requests that found their line")
counter(misses      "requests that did not")
counter(evictions   "misses that replaced a line")
counter(recalls     "evictions that had to invalidate L1 copies")
counter(fetches     "lines read from memory")
counter(spills      "lines written to memory")
counter(multicasts  "probes sent to several caches at once")
counter(wait_cycles "cycles in which a request waited for a slot or for its set")
