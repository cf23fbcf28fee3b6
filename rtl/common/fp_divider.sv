// Floating-point divide (a / b) and square root (of a), three bits a cycle.
//
// Timing: one operation at a time. The result is on offer 23 cycles after a double is taken, and
// 13 after a single, whatever the values. A single-precision result is NaN-boxed.
module fp_divider
  import system_pkg::*;
  import fp_pkg::*;
  import fp_divide_pkg::*;
(
  input  logic       clk,
  input  logic       rst,

  input  logic       in_valid,
  output logic       in_ready,
  input  divide_op_t in_op,
  input  word_t      in_a,
  input  word_t      in_b,

  output logic       out_valid,
  input  logic       out_ready,
  output word_t      out_result,
  output fp_flags_t  out_flags
);
  typedef enum logic [2:0] {IDLE, NORMALISE, ITERATE, POSITION, ROUND, DONE} state_e;

  state_e state_q;
  logic   root_q;
  draft_t draft_q;
  fixed_t remainder_q, divisor_q, result_q;
  fixed_t place_q;  // The next bit of the result; it also counts the cycles.

  assign in_ready  = state_q == IDLE;
  assign out_valid = state_q == DONE;

  always_ff @(posedge clk) begin
    if (state_q == IDLE) begin
      if (in_valid) begin
        state_q     <= NORMALISE;
        root_q      <= in_op.root;
        draft_q     <= begin_division(in_op, in_a, in_b);
        remainder_q <= dividend(in_op, in_a, in_b);
        divisor_q   <= to_fixed(significand(in_b, in_op.is_double));
      end
    end else begin : working
      fixed_t    first, second;
      fp_flags_t flags;
      case (state_q)
        NORMALISE: begin
          draft_q.exponent <= normalise_operands(root_q, draft_q.exponent, remainder_q, divisor_q, first, second);
          remainder_q      <= first;
          divisor_q        <= second;
          result_q         <= '0;
          place_q          <= fixed_t'(1) << Point;
          state_q          <= ITERATE;
        end
        ITERATE: begin
          if (draft_q.is_double ? place_q[LastDoublePlace] : place_q[LastSinglePlace]) state_q <= POSITION;
          remainder_q <= iterate(root_q, remainder_q, divisor_q, place_q, result_q, first);
          result_q    <= first;
          place_q     <= place_q >> BitsPerCycle;
        end
        POSITION: begin
          draft_q.exponent <= position(draft_q.exponent, result_q, remainder_q != '0, first);
          result_q         <= first;
          state_q          <= ROUND;
        end
        ROUND: begin
          out_result <= round(draft_q, {result_q, 5'd0}, flags);
          out_flags  <= flags;
          state_q    <= DONE;
        end
        default: if (out_ready) state_q <= IDLE;
      endcase
    end
    if (rst) state_q <= IDLE;
  end
endmodule
