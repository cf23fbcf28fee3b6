// EX: forwards operands, runs the ALUs, resolves branches, and starts multiplies and memory accesses.
//
// Only an address or a product must have its operands here. Any other instruction that lacks one
// goes on without, to pick it up in MEM, unless `late_alu` is off.
//
// Timing: the slots enter together on `load`, and leave together.
module execute_stage
  import config_pkg::*;
  import system_pkg::*;
  import isa_pkg::*;
  import core_pkg::*;
(
  input  logic             clk,
  input  settings_t        settings,

  input  logic             load,
  input  slots_t           in_valid,
  input  slot_uops_t       in_uops,
  input  slot_words_t      in_a,
  input  slot_words_t      in_b,

  input  slot_registers_t  memory_registers,
  input  slot_words_t      memory_values,
  input  slots_t           memory_ready,
  input  write_registers_t written_registers,
  input  write_words_t     written_values,
  input  logic [31:0]      awaited,

  output logic             waiting,          // For an operand.
  output logic             waiting_on_late,  // For one behind the scoreboard.
  input  logic             advance,

  output slots_t           valid,
  output slot_uops_t       uops,
  output slot_registers_t  registers,        // Those that the slots write, or zero.
  output slot_words_t      a,
  output slot_words_t      b,
  output slots_t           executed,
  output slot_words_t      results,
  output outcome_t         outcome,          // Of the one branch or jump, if it ran here.
  output word_t            product,          // A cycle later, in MEM.

  output logic             address_valid,
  output word_t            address,
  output logic             address_for_write
);
  localparam int unsigned Last = Issue - 1;

  slot_words_t a_q, b_q;
  slots_t      a_ready, b_ready;

  always_ff @(posedge clk)
    if (load) begin
      valid <= in_valid;
      for (int s = 0; s < Issue; s++) begin
        registers[s] <= in_valid[s] ? in_uops[s].control.rd : Zero;
        uops[s]      <= in_uops[s];
        a_q[s]       <= in_a[s];
        b_q[s]       <= in_b[s];
      end
    end else
      for (int s = 0; s < Issue; s++) begin
        a_q[s] <= a[s];
        b_q[s] <= b[s];
      end

  bypass #(.InMemory(1'b0)) bypass (
    .enable(valid), .uops, .held_a(a_q), .held_b(b_q), .partner(registers[0]),
    .memory_registers, .memory_values, .memory_ready, .written_registers, .written_values, .awaited,
    .a_ready, .b_ready, .a, .b
  );

  always_comb begin
    {executed, waiting, waiting_on_late} = '0;
    for (int s = 0; s < Issue; s++)
      if (a_ready[s] && b_ready[s]) begin
        if (valid[s] && !uops[s].control.needs.unit) executed[s] = 1'b1;
      end else if (uops[s].control.needs.multiplier || !settings.late_alu ||
                   (uops[s].control.kind == KIND_MEMORY && !a_ready[s])) begin
        waiting          = 1'b1;
        waiting_on_late |= awaited[uops[s].control.rs1] || awaited[uops[s].control.rs2];
      end
  end

  integer_unit integer_unit (.enable(executed), .uops, .a, .b, .results, .outcome);

  multiplier multiplier (.clk, .advance, .uops, .a, .b, .product);

  always_comb begin : add_address
    logic       first;
    memory_op_e op;
    {address, address_for_write, op} = '0;
    first         = uops[0].control.kind == KIND_MEMORY;
    address_valid = first ? valid[0] : valid[Last] && uops[Last].control.kind == KIND_MEMORY;
    if (address_valid) begin
      op                = first ? uops[0].control.memory_op : uops[Last].control.memory_op;
      address           = (first ? a[0] : a[Last]) + 64'(signed'(first ? uops[0].immediate : uops[Last].immediate));
      address_for_write = !(op inside {MEM_LOAD, MEM_LR, MEM_PREFETCH_READ});
    end
  end
endmodule
