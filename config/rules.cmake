# Combinations of parameters that cannot be built.
#
# require("left" >= "right" reason): both sides are arithmetic on the parameters' names.
require("VLEN" >= "64 * LANES" "a vector register holds at least one 64-bit word in each lane")
require("LINE_BYTES" >= "8 * LANES" "a cache line holds at least one word for each lane")
require("1024 * L1D_KIB" >= "LINE_BYTES * L1D_WAYS" "the L1 data cache needs a line in each way")
require("1024 * L2_KIB" >= "LINE_BYTES * L2_WAYS" "an L2 slice needs a line in each way")
