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
  input  settings_t       settings,
  input  decode_mode_t    mode,

  input  slots_t          valid,
  input  slot_fetched_t   fetched,

  output read_registers_t read_registers,
  input  read_words_t     read_values,

  input  slot_registers_t execute_registers,  // What the instructions ahead will write.
  input  slot_registers_t memory_registers,
  input  slots_t          executed,           // Those in EX whose values will be ready a cycle from now.

  output slots_t          issuable,
  output slot_uops_t      uops,
  output slot_words_t     a,
  output slot_words_t     b                   // For jalr, the predicted target.
);
  localparam int unsigned Last = Issue - 1;

  control_t   control [Issue];
  immediate_t immediate [Issue];

  always_comb begin : decode_slots
    instruction_t bits;
    for (int r = 2 * Issue; r < ReadPorts; r++) read_registers[r] = Zero;
    for (int s = 0; s < Issue; s++) begin
      bits = fetched[s].bits;
      if (bits[1:0] != 2'b11) bits = expand(bits[15:0]);
      control[s]   = decode(bits, mode);
      immediate[s] = immediate_of(bits);
      if (fetched[s].status != FETCHED) begin
        immediate[s] = fetched[s].second_half ? 32'd2 : 32'd0;  // From the PC to the faulting address.
        control[s]   = system_control(fetched[s].status == FETCH_TLB_MISS ? SYSTEM_FETCH_WALK
                                    : fetched[s].status == FETCH_UNMAPPED ? SYSTEM_FETCH_UNMAPPED
                                                                          : SYSTEM_FETCH_FORBIDDEN);
      end
      uops[s] = '{first_parcel: fetched[s].bits[15:0], prediction: fetched[s].prediction, control: control[s],
                  bits: bits, immediate: immediate[s], pc: fetched[s].pc};
      read_registers[2*s]   = control[s].rs1;
      read_registers[2*s+1] = control[s].rs2;
    end
  end

  always_comb
    for (int s = 0; s < Issue; s++) begin
      a[s] = control[s].a_is_pc ? fetched[s].pc : read_values[2*s];
      b[s] = control[s].b_is_immediate ? 64'(signed'(immediate[s]))
           : control[s].kind == KIND_JALR ? fetched[s].next_pc : read_values[2*s+1];
    end

  // ---- Issue ----

  function automatic logic reads(control_t c, reg_t r);
    return r != Zero && (c.rs1 == r || c.rs2 == r);
  endfunction

  function automatic logic reads_unwritten(control_t c);
    for (int s = 0; s < Issue; s++) if (reads(c, execute_registers[s]) || reads(c, memory_registers[s])) return 1'b1;
    return 1'b0;
  endfunction

  always_comb begin : issue
    control_t first, second;
    logic     dependent, first_late, base_late, second_late, pairs;
    {first, second} = {control[0], control[Last]};
    {dependent, first_late, base_late, second_late, pairs} = '0;
    issuable = slots_t'(valid[0]);
    if (Issue > 1 && valid[Last] && settings.dual_issue && (first.needs & second.needs) == '0 &&
        first.kind != KIND_SYSTEM && second.kind != KIND_SYSTEM) begin
      dependent = first.rd != Zero && (first.rd == second.rs1 || first.rd == second.rs2);
      base_late = first.rd != Zero && first.rd == second.rs1;
      for (int s = 0; s < Issue; s++)
        if (!executed[s] && execute_registers[s] != Zero) begin
          first_late  |= execute_registers[s] == first.rs1 || execute_registers[s] == first.rs2;
          base_late   |= execute_registers[s] == second.rs1;
          second_late |= execute_registers[s] == second.rs2;
        end

      // An address or a product cannot wait for MEM. Anything else can, for an early result.
      if (!settings.late_alu || !settings.forwarding || second.needs.multiplier)
        pairs = !(dependent || base_late || second_late);
      else pairs = !(second.kind == KIND_MEMORY && base_late) && !(dependent && (first.kind > KIND_JALR || first_late));
      if (pairs) issuable = '1;
    end
    if (!settings.forwarding) begin
      if (reads_unwritten(second)) issuable &= slots_t'(1);
      if (reads_unwritten(first))  issuable = '0;
    end
  end
endmodule
