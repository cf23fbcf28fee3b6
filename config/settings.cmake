# Policies: straps on the top module, set at reset. The first value is the default.
#
# setting(name value...); an on/off setting is one bit that is 1 for on.
setting(forwarding     on off)
setting(late_alu       on off)
setting(dual_issue     on off)
setting(prefetch       on off)
setting(predictor      gshare bht2 bht1 static none)
setting(chaining       on off)
setting(vector_overlap on off)
setting(replacement    lru fifo random)
setting(protocol       mesi msi moesi)
setting(ordering       rvwmo pso tso sc)
setting(clock_gating   on off)
