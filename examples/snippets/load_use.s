ld  a0, 0(a1)
sub a2, a0, a3
and a4, a2, a5
