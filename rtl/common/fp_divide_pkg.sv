// The steps of fp_divider: the restoring method, which finds a quotient or a root bit by bit.
//
// Each step tries to take a trial value from the remainder: the divisor, or for a root q that is
// about to gain the bit p, 2q + p, because (q + p)^2 - q^2 = p * (2q + p).
package fp_divide_pkg;
  import system_pkg::word_t;
  import word_pkg::*;
  import fp_pkg::*;

  localparam int unsigned Point = 56;
  typedef logic [Point+2:0] fixed_t;  // Bit `Point` is worth 1; a root's remainder stays below 8.

  // A result needs 55 or 26 bits (the significand, a guard bit, and one more since a quotient may
  // be below 1), which take 19 or 9 cycles. The last of them begins at these places.
  localparam int unsigned BitsPerCycle    = 3;
  localparam int unsigned LastDoublePlace = Point - 18 * BitsPerCycle;
  localparam int unsigned LastSinglePlace = Point - 8 * BitsPerCycle;

  typedef struct packed {
    logic      root;
    logic      is_double;
    rounding_e rounding;
  } divide_op_t;

  // Each step looks at some fields of an operand.
  // verilator lint_off UNUSEDSIGNAL

  // Special cases, and the exponent as if both operands were normal. A root's is still doubled.
  function automatic draft_t begin_division(divide_op_t op, word_t a, word_t b);
    /*verilator no_inline_task*/
    operand_t x       = inspect(a, op.is_double);
    operand_t y       = inspect(b, op.is_double);
    logic     invalid = op.root ? x.sign && !x.zero && !x.nan : (x.zero && y.zero) || (x.infinite && y.infinite);
    draft_t   d;
    if (op.root) y = '0;
    d.is_double = op.is_double;
    d.rounding  = op.rounding;
    d.sign      = x.sign ^ y.sign;
    d.subtract  = 1'b0;
    d.nan       = invalid || x.nan || y.nan;
    d.infinite  = x.infinite || y.zero;
    d.flags     = invalid || x.signalling || y.signalling ? Invalid
                  : y.zero && !x.infinite && !x.nan ? DivideByZero : '0;
    d.exponent  = x.exponent - y.exponent + bias(op.is_double);
    return d;
  endfunction

  // The dividend's significand. Over an infinite divisor it counts as zero.
  function automatic fixed_t dividend(divide_op_t op, word_t a, word_t b);
    /*verilator no_inline_task*/
    operand_t y = inspect(b, op.is_double);
    return y.infinite && !op.root ? '0 : to_fixed(significand(a, op.is_double));
  endfunction

  function automatic fixed_t to_fixed(word_t bits);
    return {2'd0, bits[63:11], 4'd0};
  endfunction

  // Brings subnormal operands into [1, 2), and a radicand with an odd exponent into [2, 4).
  function automatic exponent_t normalise_operands(logic root, exponent_t exponent, fixed_t a, fixed_t b,
                                                   output fixed_t normal_a, output fixed_t normal_b);
    /*verilator no_inline_task*/
    logic [5:0] a_zeros = leading_zeros({a[Point:4], 11'd0});
    logic [5:0] b_zeros = leading_zeros({b[Point:4], 11'd0});
    exponent_t  lowered = exponent - 13'(a_zeros);
    normal_a = {2'd0, a[Point:4] << a_zeros, 4'd0} << (root && lowered[0]);
    normal_b = {2'd0, b[Point:4] << b_zeros, 4'd0};
    return root ? lowered >>> 1 : lowered + 13'(b_zeros);
  endfunction

  // One cycle's steps. `place` is the next bit of the result. Returns the new remainder.
  function automatic fixed_t iterate(logic root, fixed_t remainder, fixed_t divisor, fixed_t place, fixed_t result,
                                     output fixed_t longer_result);
    /*verilator no_inline_task*/
    fixed_t rest = remainder;
    longer_result = result;
    for (int i = 0; i < BitsPerCycle; i++) begin
      fixed_t           trial      = root ? longer_result << 1 | place >> i : divisor;
      logic [Point+3:0] difference = {1'b0, rest} - {1'b0, trial};
      if (!difference[Point+3]) begin
        rest          = difference[Point+2:0];
        longer_result |= place >> i;
      end
      rest <<= 1;
    end
    return rest;
  endfunction

  // Moves the result to where round() wants it: left if it is below 1, right if it is subnormal.
  function automatic exponent_t position(exponent_t exponent, fixed_t result, logic inexact, output fixed_t bits);
    /*verilator no_inline_task*/
    exponent_t  shortfall = 13'sd1 - exponent;
    logic [6:0] distance  = shortfall[11:6] != '0 ? 7'd63 : 7'(shortfall[5:0]);
    fixed_t     value     = {result[Point:0], 1'b0, inexact};
    if (shortfall < 0) begin
      bits = result[Point] ? value : value << 1;
      return result[Point] ? exponent : exponent - 13'sd1;
    end
    bits    = value >> distance;
    bits[0] |= (64'(value) & dropped_mask(distance)) != '0;
    return 13'sd1;
  endfunction
  // verilator lint_on UNUSEDSIGNAL
endpackage
