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
  input  logic            clk,
  input  settings_t       settings,

  input  logic            load,
  input  slots_t          in_valid,
  input  uop_t            in_uops [Issue],
  input  word_t           in_a [Issue],
  input  word_t           in_b [Issue],

  input  register_write_t in_memory [Issue],
  input  slots_t          in_memory_ready,
  input  register_write_t in_write_back [Issue+1],
  input  logic [31:0]     awaited,

  output logic [31:0]     written,          // The registers that these instructions write,
  output logic [31:0]     not_early,        // and those that they leave for MEM to compute.
  output logic            waiting,          // For an operand.
  output logic            waiting_on_late,  // For one behind the scoreboard.
  input  logic            advance,

  output slots_t          valid,
  output slots_t          surviving,        // Less any slot behind a mispredicted branch.
  output uop_t            uops [Issue],
  output word_t           a [Issue],
  output word_t           b [Issue],
  output slots_t          executed,
  output word_t           results [Issue],
  output outcome_t        outcome,          // Of the one branch or jump, if it ran here.
  output checkpoint_t     checkpoint,
  output word_t           product,          // A cycle later, in MEM.

  output logic            address_valid,
  output word_t           address,
  output logic            address_aligned,
  output logic            address_for_write
);
  word_t    a_q [Issue], b_q [Issue];
  slots_t   a_ready, b_ready;
  outcome_t outcomes [Issue];

  always_ff @(posedge clk) begin
    if (load) valid <= in_valid;
    for (int s = 0; s < Issue; s++) begin
      if (load) uops[s] <= in_uops[s];
      a_q[s] <= load ? in_a[s] : a[s];
      b_q[s] <= load ? in_b[s] : b[s];
    end
  end

  for (genvar s = 0; s < Issue; s++) begin : slots
    logic a_found, b_found;
    reg_t partner;  // The older slot's result comes too late for this stage.

    bypass bypass_a (.enable(valid[s]), .source(uops[s].control.rs1), .held(a_q[s]), .in_memory, .in_memory_ready,
                     .in_write_back, .awaited, .ready(a_found), .value(a[s]));
    bypass bypass_b (.enable(valid[s]), .source(uops[s].control.rs2), .held(b_q[s]), .in_memory, .in_memory_ready,
                     .in_write_back, .awaited, .ready(b_found), .value(b[s]));

    assign partner     = s > 0 ? uops[0].control.rd : Zero;
    assign a_ready[s]  = a_found && (partner == Zero || partner != uops[s].control.rs1);
    assign b_ready[s]  = b_found && (partner == Zero || partner != uops[s].control.rs2);
    assign executed[s] = valid[s] && runs_in_alu(uops[s].control.kind) && a_ready[s] && b_ready[s];

    integer_unit integer_unit (.enable(executed[s]), .uop(uops[s]), .a(a[s]), .b(b[s]), .result(results[s]),
                               .outcome(outcomes[s]));
  end

  always_comb begin : find_hazards
    control_t c;
    logic     needs_a, needs_b;
    {written, not_early, waiting, waiting_on_late} = '0;
    for (int s = 0; s < Issue; s++) begin
      c       = uops[s].control;
      needs_b = c.kind == KIND_MULTIPLY || !settings.late_alu;
      needs_a = c.kind == KIND_MEMORY || needs_b;
      if (valid[s]) begin
        written[c.rd]   = c.rd != Zero;
        not_early[c.rd] = c.rd != Zero && !executed[s];
        if ((needs_a && !a_ready[s]) || (needs_b && !b_ready[s])) begin
          waiting          = 1'b1;
          waiting_on_late |= awaited[c.rs1] || awaited[c.rs2];
        end
      end
    end
  end

  // A pair has at most one branch or jump, one multiply and one memory access. Find their slots.
  localparam int unsigned Last = Issue - 1;
  logic flow_first, multiply_first, access_first;

  assign flow_first     = changes_flow(uops[0].control.kind);
  assign multiply_first = uops[0].control.kind == KIND_MULTIPLY;
  assign access_first   = uops[0].control.kind == KIND_MEMORY;

  assign outcome    = flow_first ? outcomes[0] : outcomes[Last];
  assign checkpoint = checkpoint_after(flow_first ? uops[0].prediction : uops[Last].prediction, outcome.taken);
  assign surviving  = outcomes[0].mispredicted ? slots_t'(1) : valid;

  multiplier multiplier (
    .clk,
    .start(advance && (multiply_first || uops[Last].control.kind == KIND_MULTIPLY)),
    .funct3(multiply_first ? uops[0].bits[13:12] : uops[Last].bits[13:12]),
    .word(multiply_first ? uops[0].control.word : uops[Last].control.word),
    .a(multiply_first ? a[0] : a[Last]),
    .b(multiply_first ? b[0] : b[Last]),
    .product
  );

  memory_op_e memory_op;
  logic [1:0] size;

  assign address_valid     = access_first ? valid[0] : valid[Last] && uops[Last].control.kind == KIND_MEMORY;
  assign address           = (access_first ? a[0] : a[Last]) +
                             sign_extend(access_first ? uops[0].immediate : uops[Last].immediate);
  assign memory_op         = access_first ? uops[0].control.memory_op : uops[Last].control.memory_op;
  assign size              = size_of(memory_op, access_first ? uops[0].bits[13:12] : uops[Last].bits[13:12]);
  assign address_aligned   = is_aligned(address[2:0], size);
  assign address_for_write = writes_memory(memory_op) || memory_op == MEM_PREFETCH_WRITE;
endmodule
