# A GDB session on debuggee.c and one hart, for which GDB sees the vector registers too.
source -s expect.gdb

break all_filled
continue
set $old_vtype = $vtype
expect $v3.l[1] 40
set $v3.l[7] = 5
maintenance flush register-cache
expect $v3.l[7] 5
expect $v3.l[0] 40
expect $vl 2
expect $vtype $old_vtype

# A running hart stops on request, and so does one that sleeps.
monitor resume
monitor halt
maintenance flush register-cache
expect ($dcsr>>6&7) 3
set var *(int *)&slots[1] = 0x10500073
set $pc = &slots[1]
monitor resume
monitor halt
maintenance flush register-cache
expect $pc (char*)&slots[1]+4

# A step into a trap stops at the handler's first instruction. The trap is taken from user mode.
set $pc = 0
set $priv = 0
monitor step
maintenance flush register-cache
expect $pc $mtvec
expect $mcause 1
expect ($mstatus>>11&3) 0
expect $priv 3
echo session complete\n
