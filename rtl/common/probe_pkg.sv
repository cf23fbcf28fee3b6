// What the checked model tells the testbench, for lockstep and traces.
//
// Call these only under `ifdef FLYNN_CHECKED`, from a clocked block, outside reset. They observe and
// never steer. Calls from different blocks in one cycle arrive in no particular order.
// Lockstep takes the `x`, `f` and `v` registers to start at zero, but for a0 and a1.
package probe_pkg;
`ifdef FLYNN_CHECKED
  // An instruction retires; those of one cycle come oldest first. `instruction` is as fetched.
  // `writes` is 0 for no register, 1 for an `x` and 2 for an `f` register. If `late`, the value
  // comes by `probe_write_back`, before any younger write to that register.
  import "DPI-C" function void probe_commit(
    input int unsigned hart, input longint unsigned pc, input int unsigned instruction,
    input int unsigned writes, input int unsigned rd, input longint unsigned value, input bit late);
  import "DPI-C" function void probe_write_back(
    input int unsigned hart, input bit to_fp, input int unsigned rd, input longint unsigned value);

  // The instruction at `pc` does not retire. `cause` is as in mcause. It follows the cycle's commits.
  import "DPI-C" function void probe_trap(
    input int unsigned hart, input longint unsigned pc, input longint unsigned cause, input longint unsigned tval);

  // Memory events name some bytes of an aligned 64-bit word, with the data in its own byte lanes.
  // `agent` is a hart, or 16 for the host port, 17 for the matrix unit.
  // `kind` is 0 for a scalar access, 1 for a vector one, 2 for an atomic, 3 for a device, 4 for DMA.

  // A device answers a load. Loads from RAM need no report: their results show what they read.
  import "DPI-C" function void probe_load(
    input int unsigned agent, input int unsigned kind, input int unsigned address,
    input byte unsigned mask, input longint unsigned data);

  // The data cache accepts a store, which from now on its own hart can read.
  import "DPI-C" function void probe_store_accepted(
    input int unsigned agent, input int unsigned kind, input int unsigned address,
    input byte unsigned mask, input longint unsigned data);

  // All the agent's stores to these bytes that were accepted in earlier cycles become visible to every
  // agent. SC, AMOs and DMA need no `probe_store_accepted`; a device store needs only that.
  import "DPI-C" function void probe_store_performed(
    input int unsigned agent, input int unsigned kind, input int unsigned address,
    input byte unsigned mask, input longint unsigned data);

  // `tag` counts, modulo 256 and from 0 at reset, a hart's vector instructions other than vset* that
  // retire or that trap for a reason other than being illegal. `offset` is a byte offset into the
  // register file, a multiple of 8. Each such instruction is done exactly once, no earlier than
  // its last register write and the cache's acceptance of its last store.
  import "DPI-C" function void probe_vector_write(
    input int unsigned hart, input byte unsigned tag, input int unsigned offset,
    input byte unsigned mask, input longint unsigned data);
  import "DPI-C" function void probe_vector_done(input int unsigned hart, input byte unsigned tag);

  // The matrix unit queues a command, answers a read of its status, or is cleared.
  import "DPI-C" function void probe_matrix_command(
    input longint unsigned word0, input longint unsigned word1, input longint unsigned word2,
    input longint unsigned word3);
  import "DPI-C" function void probe_matrix_status(input longint unsigned status);
  import "DPI-C" function void probe_matrix_clear();
`endif
endpackage
