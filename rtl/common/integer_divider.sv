// Integer divide and remainder by the restoring method, two bits a cycle, with RISC-V's results
// for a zero divisor and for overflow.
//
// Timing: one operation at a time; the result is on offer 3 + n / 2 cycles after it is taken. With
// EarlyOut, n is the most bits that the quotient can have, rounded up; without, the operands' width.
module integer_divider
  import system_pkg::*;
  import word_pkg::*;
#(
  parameter bit EarlyOut = 1'b1
) (
  input  logic       clk,
  input  logic       rst,

  input  logic       in_valid,
  output logic       in_ready,
  input  logic       in_signed,
  input  logic       in_remainder,
  input  logic [1:0] in_width,     // The operands are the low 2^in_width bytes.
  input  word_t      in_dividend,
  input  word_t      in_divisor,

  output logic       out_valid,
  input  logic       out_ready,
  output word_t      out_result    // Sign-extended from that width.
);
  typedef enum logic [2:0] {IDLE, SKIP, ITERATE, FINISH, DONE} state_e;

  state_e     state_q;
  logic       wants_remainder_q, negate_q;
  logic [1:0] width_q;
  logic [5:0] cycles_q;
  word_t      divisor_q, remainder_q;
  word_t      quotient_q;  // The dividend's bits leave at the top as the quotient's enter at the bottom.

  assign in_ready   = state_q == IDLE;
  assign out_valid  = state_q == DONE;
  assign out_result = quotient_q;

  always_ff @(posedge clk) begin
    if (state_q == IDLE) begin
      if (in_valid) begin : take_magnitudes
        automatic word_t dividend = extend(in_dividend, in_width, in_signed);
        automatic word_t divisor  = extend(in_divisor, in_width, in_signed);
        quotient_q        <= negate_if(in_signed && dividend[63], dividend);
        divisor_q         <= negate_if(in_signed && divisor[63], divisor);
        negate_q          <= in_signed && (dividend[63] ^ (divisor[63] && !in_remainder));
        wants_remainder_q <= in_remainder;
        width_q           <= in_width;
        state_q           <= SKIP;
      end
    end else
      case (state_q)
        SKIP: begin : skip_leading_steps
          automatic logic [5:0] cycles = EarlyOut ? quotient_bit_pairs(quotient_q, divisor_q) : 6'd4 << width_q;
          remainder_q <= EarlyOut ? quotient_q >> {cycles, 1'b0} : '0;
          quotient_q  <= quotient_q << {5'(-cycles), 1'b0} & {64{cycles != '0}};
          cycles_q    <= cycles;
          state_q     <= cycles == '0 ? FINISH : ITERATE;
        end
        ITERATE: begin : two_steps
          automatic word_t remainder = remainder_q;
          automatic word_t quotient  = quotient_q;
          for (int i = 0; i < 2; i++) begin
            automatic logic [64:0] difference = {1'b0, remainder[62:0], quotient[63]} - 65'(divisor_q);
            remainder = difference[64] ? {remainder[62:0], quotient[63]} : difference[63:0];
            quotient  = {quotient[62:0], !difference[64]};
          end
          if (cycles_q == 6'd1) state_q <= FINISH;
          remainder_q <= remainder;
          quotient_q  <= quotient;
          cycles_q    <= cycles_q - 6'd1;
        end
        FINISH: begin
          if (divisor_q == '0 && !wants_remainder_q) quotient_q <= '1;
          else quotient_q <= extend(negate_if(negate_q, wants_remainder_q ? remainder_q : quotient_q), width_q, 1'b1);
          state_q <= DONE;
        end
        default: if (out_ready) state_q <= IDLE;
      endcase
    if (rst) state_q <= IDLE;
  end
endmodule
