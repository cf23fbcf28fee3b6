// AMOs and LR/SC. An atomic waits for every earlier access, has the controller lock its line for
// writing, reads the word like a load, and leaves the new value in the store buffer. The lock keeps
// probes and evictions away until that value is in the RAM.
//
// Progress: after an LR, probes for its line wait for the SC, for at most 127 cycles, which covers
// any constrained loop. A probe that has waited goes before the next LR or AMO, so spinning on an
// LR cannot keep a line.
module l1_atomics
  import system_pkg::*, l1_pkg::*;
(
  input  logic    clk,
  input  logic    rst,

  input  logic    valid,
  input  access_t access,
  input  logic    settled,        // No earlier access is outstanding.
  output logic    failed,         // An SC has no reservation, and is done.
  input  logic    reservation_clear,

  output logic    claim_valid,
  input  logic    claimed,
  output logic    reads,
  input  logic    word_valid,
  input  word_t   word,
  output logic    stores,
  output word_t   result,
  input  logic    performed,

  output logic    locked,
  output logic    guarded,        // Probes for `guarded_line` must wait.
  output line_t   guarded_line,
  input  logic    probe_refused,  // One is waiting.
  input  logic    lost_valid,
  input  line_t   lost_line
);
  logic [PaddrBits-1:3] word_q;
  logic [6:0]           grace_q;
  logic                 reserved_q, storing_q, conditional;

  // A 32-bit operation works in the top half, where one adder and one comparator serve both widths.
  function automatic word_t operate(memory_op_e op, logic [7:0] mask, word_t old, word_t operand);
    /*verilator no_inline_task*/
    word_t a, b, c;
    logic  less, is_signed;
    a         = mask == 8'hff ? old : {mask[0] ? old[31:0] : old[63:32], 32'b0};
    b         = mask == 8'hff ? operand : {mask[0] ? operand[31:0] : operand[63:32], 32'b0};
    is_signed = op inside {MEM_MIN, MEM_MAX};
    less      = {a[63] ^ is_signed, a[62:0]} < {b[63] ^ is_signed, b[62:0]};
    case (op)
      MEM_ADD:           c = a + b;
      MEM_XOR:           c = a ^ b;
      MEM_AND:           c = a & b;
      MEM_OR:            c = a | b;
      MEM_MIN, MEM_MINU: c = less ? a : b;
      MEM_MAX, MEM_MAXU: c = less ? b : a;
      default:           c = b;
    endcase
    return mask == 8'hff ? c : {2{c[63:32]}};
  endfunction

  assign reads        = valid && locked && !storing_q;
  assign guarded      = locked || grace_q != '0;
  assign guarded_line = line_of({word_q, 3'b0});

  always_comb begin
    {conditional, failed, claim_valid} = '0;
    if (valid && !locked) begin
      conditional = access.op == MEM_SC;
      failed      = conditional && !(reserved_q && word_q == access.address[PaddrBits-1:3]);
      claim_valid = settled && !failed && (conditional || !probe_refused);
    end
  end

  always_comb begin
    {stores, result} = {1'b0, access.data};
    if (reads) begin
      stores = word_valid && access.op != MEM_LR;
      result = operate(access.op, access.mask, word, access.data);
    end
  end

  always_ff @(posedge clk) begin
    if (grace_q != '0) grace_q <= valid && !conditional || failed || reservation_clear ? '0 : grace_q - 1'b1;
    if (reserved_q) reserved_q <= !(failed || reservation_clear || lost_valid && lost_line == guarded_line);

    if (claimed) begin
      {locked, reserved_q, grace_q} <= {2'b10, 7'd0};
      word_q <= access.address[PaddrBits-1:3];
    end
    if (reads && word_valid) begin
      if (stores) storing_q <= 1'b1;
      else {locked, reserved_q, grace_q} <= {2'b01, 7'd127};
    end
    if (storing_q && performed) {locked, storing_q} <= '0;

    if (rst) {locked, storing_q, reserved_q, grace_q} <= '0;
  end
endmodule
