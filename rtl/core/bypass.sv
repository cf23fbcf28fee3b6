// Forwarding for one stage: finds the newest value of each slot's operands, or says that it is still to come.
//
// A stalled stage stores the results back into `held_*` every cycle, so it misses nothing that passes by.
// Timing: combinational.
module bypass
  import config_pkg::*;
  import system_pkg::*;
  import isa_pkg::*;
  import core_pkg::*;
#(
  parameter bit InMemory = 1'b0  // Then of MEM's slots, only those before the reader's own are older.
) (
  input  slots_t           enable,
  input  slot_uops_t       uops,
  input  slot_words_t      held_a,
  input  slot_words_t      held_b,
  input  reg_t             partner,  // What the first slot writes, too late for the second.

  input  slot_registers_t  memory_registers,
  input  slot_words_t      memory_values,
  input  slots_t           memory_ready,
  input  write_registers_t written_registers,
  input  write_words_t     written_values,
  input  logic [31:0]      awaited,  // The scoreboard.

  output slots_t           a_ready,
  output slots_t           b_ready,
  output slot_words_t      a,
  output slot_words_t      b
);
  // From the oldest possible producer to the youngest, each overriding those before it.
  function automatic word_t newest(int slot, reg_t source, word_t held, output logic ready);
    word_t value = held;
    ready = !awaited[source];
    for (int w = 0; w <= Issue; w++) if (written_registers[w] == source) value = written_values[w];
    for (int s = 0; s < Issue; s++)
      if ((!InMemory || s < slot) && memory_registers[s] == source) begin
        ready = memory_ready[s];
        value = memory_values[s];
      end
    if (slot > 0 && partner == source) ready = 1'b0;
    return value;
  endfunction

  always_comb begin : forward
    logic ready;
    {ready, a_ready, b_ready} = '1;
    for (int s = 0; s < Issue; s++) begin
      a[s] = held_a[s];
      b[s] = held_b[s];
      if (enable[s] && uops[s].control.rs1 != Zero) begin
        a[s] = newest(s, uops[s].control.rs1, held_a[s], ready);
        if (!ready) a_ready[s] = 1'b0;
      end
      if (enable[s] && uops[s].control.rs2 != Zero) begin
        b[s] = newest(s, uops[s].control.rs2, held_b[s], ready);
        if (!ready) b_ready[s] = 1'b0;
      end
    end
  end
endmodule
