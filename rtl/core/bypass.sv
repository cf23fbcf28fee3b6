// Forwarding for one operand: finds the newest value of a register, or says that it is still to come.
//
// A stalled stage stores the result back into `held` every cycle, so it misses nothing that passes by.
// Timing: combinational.
module bypass
  import config_pkg::*;
  import system_pkg::*;
  import isa_pkg::*;
  import core_pkg::*;
#(
  parameter int unsigned Older = Issue  // How many of MEM's slots hold older instructions.
) (
  input  logic            enable,
  input  reg_t            source,
  input  word_t           held,

  input  register_write_t in_memory [Issue],
  input  slots_t          in_memory_ready,
  input  register_write_t in_write_back [Issue+1],  // The slots, then the port for late results.
  input  logic [31:0]     awaited,                  // The scoreboard.

  output logic            ready,
  output word_t           value
);
  // From the oldest possible producer to the youngest, each overriding those before it.
  always_comb begin
    ready = 1'b1;
    value = held;
    if (enable && source != Zero) begin
      for (int s = 0; s < Issue; s++) if (in_write_back[s].rd == source) value = in_write_back[s].value;
      if (in_write_back[Issue].rd == source) value = in_write_back[Issue].value;
      else                                   ready = !awaited[source];
      for (int s = 0; s < Issue; s++)
        if (s < int'(Older) && in_memory[s].rd == source) begin
          ready = in_memory_ready[s];
          value = in_memory[s].value;
        end
    end
  end
endmodule
