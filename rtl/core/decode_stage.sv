// ID: expands and decodes each slot's instruction, reads its registers, and decides what may issue.
//
// Operands that older instructions have yet to write are read stale, and corrected in EX or MEM by
// forwarding. So pairing is mostly a matter of speed: the second slot stays behind when it needs a
// unit that the first one uses, or when going now would only stall both of them later.
//
// Timing: combinational, from the fetch queue to the registers of EX.
module decode_stage
  import config_pkg::*;
  import system_pkg::*;
  import isa_pkg::*;
  import csr_pkg::*;
  import core_pkg::*;
  import compressed_pkg::expand;
  import decode_pkg::*;
(
  input  settings_t    settings,
  input  decode_mode_t mode,

  input  slots_t       valid,
  input  fetched_t     fetched [Issue],

  output reg_t         read_registers [2*Issue],
  input  word_t        read_values [2*Issue],

  // Sets of integer registers.
  input  logic [31:0]  unwritten,  // With a write in EX or MEM.
  input  logic [31:0]  not_early,  // With a write in EX whose value will not be ready a cycle from now.

  output slots_t       issuable,
  output uop_t         uops [Issue],
  output word_t        a [Issue],
  output word_t        b [Issue]   // For jalr, the predicted target.
);
  control_t control [Issue];

  for (genvar s = 0; s < Issue; s++) begin : slots
    instruction_t bits;
    immediate_t   immediate;

    always_comb begin
      bits = fetched[s].bits;
      if (is_compressed(bits[15:0])) bits = expand(bits[15:0]);
      immediate = immediate_of(bits);
      if (fetched[s].status == FETCHED) control[s] = decode(bits, mode);
      else begin
        immediate  = fetched[s].second_half ? 32'd2 : 32'd0;  // From the PC to the faulting address.
        control[s] = system_control(fetched[s].status == FETCH_TLB_MISS ? SYSTEM_FETCH_WALK
                                  : fetched[s].status == FETCH_UNMAPPED ? SYSTEM_FETCH_UNMAPPED : SYSTEM_FETCH_FORBIDDEN);
      end
    end

    assign read_registers[2*s]   = control[s].rs1;
    assign read_registers[2*s+1] = control[s].rs2;

    assign uops[s] = '{first_parcel: fetched[s].bits[15:0], prediction: fetched[s].prediction, control: control[s],
                       bits: bits, immediate: immediate, pc: fetched[s].pc};
    assign a[s] = control[s].a_is_pc ? fetched[s].pc : read_values[2*s];
    assign b[s] = control[s].b_is_immediate ? sign_extend(immediate)
                : control[s].kind == KIND_JALR ? fetched[s].next_pc : read_values[2*s+1];
  end

  function automatic logic reads_any(control_t c, logic [31:0] registers);
    return registers[c.rs1] || registers[c.rs2];
  endfunction

  function automatic logic may_pair(control_t first, control_t second);
    logic [31:0] produced = 32'd1 << first.rd & ~32'd1;
    logic [31:0] too_late = produced | not_early;
    if (!settings.dual_issue || first.kind == KIND_SYSTEM || second.kind == KIND_SYSTEM) return 1'b0;
    if (runs_in_unit(first.kind) && runs_in_unit(second.kind)) return 1'b0;
    if (changes_flow(first.kind) && changes_flow(second.kind)) return 1'b0;
    if (first.kind == KIND_MULTIPLY && second.kind == KIND_MULTIPLY) return 1'b0;
    if (!settings.forwarding) return !reads_any(second, produced | unwritten);

    // An address or a product cannot wait for MEM. Anything else can, for an early result.
    if (!settings.late_alu || second.kind == KIND_MULTIPLY) return !reads_any(second, too_late);
    if (second.kind == KIND_MEMORY && too_late[second.rs1]) return 1'b0;
    return !reads_any(second, produced) || (runs_in_alu(first.kind) && !reads_any(first, not_early));
  endfunction

  always_comb begin
    issuable    = '0;
    issuable[0] = valid[0] && (settings.forwarding || !reads_any(control[0], unwritten));
    for (int s = 1; s < Issue; s++) if (issuable[0] && valid[s]) issuable[s] = may_pair(control[0], control[s]);
  end
endmodule
