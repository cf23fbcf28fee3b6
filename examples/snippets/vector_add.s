vsetvli t0, zero, e64, m4, ta, ma
vle64.v v4, (a0)
vfadd.vv v8, v4, v12
vse64.v v8, (a1)
