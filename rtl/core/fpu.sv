// The core's floating-point unit: the computational instructions of the F and D extensions.
//
// Timing, from the cycle of issue to the cycle of the result: 1 for moves, compares, sign
// injection, min, max and class; 3 for add and conversions; 4 for multiply and FMA; at least 13 and
// 23 for single and double divide and square root, which run beside the others.
//
// There is one result port and it never stalls, so an instruction books its cycle on the port as
// it issues, and waits if that is taken. A finished division takes the first free cycle.
// Instructions are issued at commit, and so are never cancelled.
module fpu
  import system_pkg::*;
  import fp_pkg::*;
  import fpu_pkg::*;
(
  input  logic         clk,
  input  logic         rst,

  input  logic         in_valid,
  output logic         in_ready,        // Depends on the instruction; low without one.
  input  logic [31:0]  in_instruction,  // Legal, by decode_fp().
  input  logic [2:0]   in_frm,
  input  word_t        in_a,            // The registers as they are stored.
  input  word_t        in_b,
  input  word_t        in_c,

  output logic         out_valid,       // Never stalled.
  output late_result_t out,
  output fp_flags_t    out_flags,

  output logic         idle
);
  typedef struct packed {
    logic       valid;
    logic       to_fp;
    logic [4:0] rd;
  } booking_t;

  booking_t [3:0] bookings_q;  // Entry n is for the result port n cycles from now.
  logic [4:0]     division_rd_q;
  word_t          quick_result_q;
  fp_flags_t      quick_flags_q;

  logic      adder_valid, fma_valid, divider_valid, divider_ready;
  word_t     adder_result, fma_result, divider_result;
  fp_flags_t adder_flags, fma_flags, divider_flags;

  assign idle = bookings_q == '0 && divider_ready;

  // ---- Issue ----

  logic [3:0]          starts;  // One bit for each fpu_unit_e.
  fp_decoded_t         decoded;
  word_t               a, b, c;
  fp_add_pkg::add_op_t add_op;
  fp_fma_pkg::fma_op_t multiply_op;

  always_comb begin
    in_ready    = 1'b0;
    starts      = '0;
    decoded     = 'x;
    add_op      = 'x;
    multiply_op = 'x;
    {a, b, c}   = 'x;
    if (in_valid) begin
      unique case (unit_of(in_instruction))
        UNIT_QUICK:   in_ready = !divider_valid && !bookings_q[1].valid;
        UNIT_ADDER:   in_ready = !divider_valid && !bookings_q[3].valid;
        UNIT_FMA:     in_ready = !divider_valid;
        UNIT_DIVIDER: in_ready = divider_ready;
      endcase
      starts      = 4'(in_ready) << unit_of(in_instruction);
      decoded     = decode_fp(in_instruction, in_frm);
      add_op      = adder_op(decoded, in_instruction);
      multiply_op = fma_op(decoded, in_instruction);
      a = unbox(in_a, decoded.source_double || decoded.reads_x || decoded.operation == FPU_MOVE_TO_X);
      b = unbox(in_b, in_instruction[25]);
      c = unbox(in_c, in_instruction[25]);
    end
  end

  always_ff @(posedge clk) begin
    bookings_q <= bookings_q >> $bits(booking_t);
    if (in_ready) begin : book
      automatic booking_t booking = '{valid: 1'b1, to_fp: !decoded.writes_x, rd: in_instruction[11:7]};
      fp_flags_t flags;
      if (starts[UNIT_QUICK]) begin
        bookings_q[0]  <= booking;
        quick_result_q <= quick_result(decoded.operation, in_instruction[13:12], in_instruction[25], a, b, flags);
        quick_flags_q  <= flags;
      end
      if (starts[UNIT_ADDER])   bookings_q[2] <= booking;
      if (starts[UNIT_FMA])     bookings_q[3] <= booking;
      if (starts[UNIT_DIVIDER]) division_rd_q <= booking.rd;
    end
    if (rst) bookings_q <= '0;
  end

  // ---- Units ----

  fp_adder adder (
    .clk, .rst,
    .in_valid(starts[UNIT_ADDER]), .in_op(add_op), .in_a(a), .in_b(b),
    .out_valid(adder_valid), .out_result(adder_result), .out_flags(adder_flags)
  );

  fp_fma fma (
    .clk, .rst,
    .in_valid(starts[UNIT_FMA]), .in_op(multiply_op), .in_a(a), .in_b(b), .in_c(c),
    .out_valid(fma_valid), .out_result(fma_result), .out_flags(fma_flags)
  );

  fp_divider divider (
    .clk, .rst,
    .in_valid(starts[UNIT_DIVIDER]), .in_ready(divider_ready),
    .in_op({decoded.operation == FPU_ROOT, in_instruction[25], decoded.rounding}), .in_a(a), .in_b(b),
    .out_valid(divider_valid), .out_ready(!bookings_q[0].valid), .out_result(divider_result), .out_flags(divider_flags)
  );

  // ---- Result port ----

  assign out_valid = bookings_q[0].valid || divider_valid;

  always_comb begin
    out.to_fp = bookings_q[0].to_fp;
    out.rd    = bookings_q[0].rd;
    if (!bookings_q[0].valid) begin
      out       = '{to_fp: 1'b1, rd: division_rd_q, value: divider_result};
      out_flags = divider_flags;
    end else begin
      out.value = fma_valid ? fma_result : adder_valid ? adder_result : quick_result_q;
      out_flags = fma_valid ? fma_flags : adder_valid ? adder_flags : quick_flags_q;
    end
  end

`ifndef SYNTHESIS
  every_result_has_a_booking_of_its_own: assert property (@(posedge clk) disable iff (rst)
    adder_valid || fma_valid |-> bookings_q[0].valid && !(adder_valid && fma_valid))
    else $error("a floating-point result arrived in a cycle that was not booked for it");
`endif
endmodule
