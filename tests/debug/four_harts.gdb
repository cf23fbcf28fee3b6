# A GDB session on debuggee.c and four harts.
source -s expect.gdb

# Every hart waits before its first instruction.
thread apply all expect $pc &_start

# Breakpoints, steps, and reading and writing both register files.
break *triple
break *halve
continue
expect $pc &triple
expect $a0 11
set $a0 = 0x100000005
stepi
expect $pc (char*)triple+4
continue
expect $fa0.double 3.0*0x100000005
set $fa0.double = 9.0

# One hart's breakpoint stops them all, and each has its own registers.
break all_filled
continue
expect $_thread 1
set $hart = 0
while $hart < 4
  eval "thread %d", $hart + 1
  expect $mhartid $hart
  eval "monitor flynn.hart%d get_reg -force v3", $hart
  expect slots[$hart] 100+$hart
  set $before = $pc
  set scheduler-locking on
  stepi
  set scheduler-locking off
  expect $pc!=$before 1
  set $hart = $hart + 1
end

# A store through the last hart reaches the others. An access that faults is reported, and harms nothing.
set var slots[3] = 77
set var gate = 1
set $cause = $mcause
thread apply 4 -c output *(long *)0x1000
maintenance flush register-cache
expect $mcause $cause
thread 1
continue
expect code 0

# After a reset and a load, the program runs afresh.
monitor reset halt
maintenance flush register-cache
thread apply all expect $pc &_start
set var loaded = 99
load
compare-sections .data
continue
expect $pc &triple
expect $a0 11
expect gate 0
echo session complete\n
