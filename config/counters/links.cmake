# Flits on the links between a tile and the three networks.
foreach(network request probe response)
  counter(${network}s_sent     "flits that entered the ${network} network")
  counter(${network}s_received "flits that left it")
endforeach()
