// Sequences the instructions that act on the core itself: CSR accesses, fences, returns and wfi. It
// also raises the exceptions that were known before MEM, and starts the walk for a fetch that missed.
//
// Whatever changes how later instructions are fetched, decoded or translated restarts the pipeline.
module system_unit
  import config_pkg::*;
  import system_pkg::*;
  import isa_pkg::*;
  import csr_pkg::*;
  import core_pkg::*;
(
  input  logic        clk,
  input  privilege_e  privilege,

  input  logic        valid,
  input  uop_t        uop,
  input  paddr_t      rs1,
  output verdict_t    verdict,
  output word_t       result,          // For a trap, the address.

  input  logic        arithmetic_idle,
  input  logic        memory_idle,

  output logic        csr_read,
  output logic        csr_write,
  input  word_t       csr_value,
  input  logic        csr_legal,

  output logic        fetch_walk_valid,
  output logic [38:12] fetch_walk_page,
  input  logic        walk_done,

  output logic        return_valid,
  output logic        return_from_machine,
  input  word_t       return_target,

  output logic        restart_valid,
  output word_t       restart_target,
  output logic        flush_translations,
  output logic        flush_instructions,
  output logic        sleep,
  output marker_t     marker
);
  system_op_e   op;
  csr_address_t csr;
  logic         csr_was_read_q;

  assign op  = uop.control.system_op;
  assign csr = uop.bits[31:20];

  // Flags, and with them FS, change until the last FP or vector instruction has finished.
  function automatic logic waits_for_arithmetic(csr_address_t address);
    return address inside {CSR_FFLAGS, CSR_FCSR, CSR_VSTART, CSR_VXSAT, CSR_VXRM, CSR_VCSR, CSR_MSTATUS, CSR_SSTATUS};
  endfunction

  function automatic logic is_pmp(csr_address_t address);
    return address inside {[CSR_PMPCFG0:CSR_PMPADDR0+15]};
  endfunction

  word_t address;

  always_comb begin
    {csr_read, csr_write, fetch_walk_valid, address} = '0;
    if (valid) begin
      csr_read         = op == SYSTEM_CSR && !csr_was_read_q && (arithmetic_idle || !waits_for_arithmetic(csr));
      csr_write        = csr_was_read_q;
      fetch_walk_valid = op == SYSTEM_FETCH_WALK;
      address          = uop.pc + {62'd0, uop.immediate[1] && op != SYSTEM_EBREAK, 1'b0};
    end
  end

  assign fetch_walk_page     = address[38:12];
  assign return_from_machine = op == SYSTEM_MRET;

  always_comb begin : sequence_instruction
    logic drained, modifies;
    {drained, modifies, result, restart_target} = '0;
    {return_valid, restart_valid, flush_translations, flush_instructions, sleep} = '0;
    verdict = '{done: 1'b1, trapped: 1'b0, cause: ILLEGAL_INSTRUCTION, deferred: 1'b0, replayed: 1'b0,
                stall: stall_t'(CORE_STALL_DRAIN)};
    if (valid) begin
      drained        = memory_idle && (arithmetic_idle || op == SYSTEM_FENCE);
      modifies       = csr_legal && (uop.bits[13:12] == 2'b01 || uop.bits[19:15] != Zero);
      restart_target = following_pc(uop.pc, uop.first_parcel);
      result         = op == SYSTEM_CSR ? csr_value : op == SYSTEM_ECALL ? '0 : address;
      case (op)
        SYSTEM_CSR: begin
          {verdict.done, verdict.trapped} = {csr_was_read_q, !csr_legal};
          flush_translations = modifies && is_pmp(csr);
          restart_valid = modifies
                          && (is_pmp(csr) || csr inside {CSR_MSTATUS, CSR_SSTATUS, CSR_SATP, CSR_FRM, CSR_FCSR});
        end
        SYSTEM_FENCE, SYSTEM_MARKER: verdict.done = drained;
        SYSTEM_FENCE_I: {verdict.done, restart_valid, flush_instructions} = {3{drained}};
        SYSTEM_SFENCE:  {verdict.done, restart_valid, flush_translations} = {3{drained}};
        SYSTEM_WFI:     {verdict.done, restart_valid, sleep} = {3{drained}};
        SYSTEM_MRET, SYSTEM_SRET: {return_valid, restart_valid, restart_target} = {2'b11, return_target};
        SYSTEM_FETCH_WALK: begin
          {verdict.done, verdict.replayed, verdict.stall} = {walk_done, 1'b1, stall_t'(CORE_STALL_TRANSLATION)};
          {restart_valid, restart_target} = {walk_done, uop.pc};
        end
        SYSTEM_ECALL:           {verdict.trapped, verdict.cause} = {1'b1, 2'b10, privilege};
        SYSTEM_EBREAK:          {verdict.trapped, verdict.cause} = {1'b1, BREAKPOINT};
        SYSTEM_FETCH_UNMAPPED:  {verdict.trapped, verdict.cause} = {1'b1, FETCH_PAGE_FAULT};
        SYSTEM_FETCH_FORBIDDEN: {verdict.trapped, verdict.cause} = {1'b1, FETCH_ACCESS_FAULT};
        default:                verdict.trapped = 1'b1;
      endcase
    end
  end

  always_ff @(posedge clk) begin
    csr_was_read_q <= csr_read;
    marker.valid   <= 1'b0;
    if (valid && op == SYSTEM_MARKER) marker <= '{valid: verdict.done, code: uop.bits[23:20], value: rs1};
  end
endmodule
