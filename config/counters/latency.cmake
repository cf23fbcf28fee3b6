# A data cache's misses and upgrades, from the request entering the network to the grant's last flit.
counter(local_grants  "requests served by the tile's own home")
counter(local_cycles  "the cycles that they took in all")
counter(remote_grants "requests served by another tile's home")
counter(remote_cycles "the cycles that they took in all")
