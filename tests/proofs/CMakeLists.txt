# Unbounded proofs, by Yosys and its ABC. Each must also find a planted fault, to show that it can fail.
function(proof cell parameter file fault)
  set(prove COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/prove.sh" ${cell}_proof)
  foreach(size ${ARGN})
    flynn_soak(proof.${cell}.${size} ${prove} ${parameter}=${size} OUTPUT "^Property proved")
  endforeach()
  flynn_soak(proof.${cell}.fault ${prove} ${parameter}=${ARGV4} ${file} "${fault}" OUTPUT "was asserted in frame")
endfunction()

proof(fifo Depth fifo.sv "s/if (in_valid && in_ready)/if (in_valid)/" 2 4 8)
proof(arbiter Count arbiter.sv "s/ << taken//" 2 3 4 8)
proof(switch Depth switch_control.sv "s/contenders | holder_q/contenders/" 2 4)
