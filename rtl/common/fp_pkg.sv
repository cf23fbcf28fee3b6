// IEEE 754 arithmetic that every floating-point unit shares: taking numbers apart, comparing them,
// and rounding a result.
//
// A single-precision number sits in the low half of a word. Inside the units, both formats keep
// their significand at the top of a word, so one datapath serves both.
//
// `no_inline_task` makes Verilator emit one copy of a function for all cores and lanes.
package fp_pkg;
  import system_pkg::word_t;
  import system_pkg::fp_flags_t;

  localparam fp_flags_t Inexact      = 5'h01;
  localparam fp_flags_t Underflow    = 5'h02;
  localparam fp_flags_t Overflow     = 5'h04;
  localparam fp_flags_t DivideByZero = 5'h08;
  localparam fp_flags_t Invalid      = 5'h10;

  // The first five are frm's. Only vfncvt.rod rounds to odd.
  typedef enum logic [2:0] {
    ROUND_NEAREST_EVEN, ROUND_TO_ZERO, ROUND_DOWN, ROUND_UP, ROUND_NEAREST_AWAY, ROUND_TO_ODD = 3'd6
  } rounding_e;

  typedef logic signed [12:0] exponent_t;  // Biased, with room to overflow and underflow.

  localparam exponent_t BiasGap = 1023 - 127;

  // Everything about an operand but its significand.
  typedef struct packed {
    logic      sign;
    logic      zero;
    logic      tiny;        // Zero or subnormal.
    logic      infinite;
    logic      nan;
    logic      signalling;
    exponent_t exponent;    // Of the hidden bit: 1 for a tiny number.
  } operand_t;

  // Everything about a result in the making but its significand.
  typedef struct packed {
    logic      is_double;
    rounding_e rounding;
    logic      sign;
    logic      subtract;  // Magnitudes are subtracted, so an exact zero takes its sign from `rounding`.
    logic      nan;       // Overrides `infinite`, which overrides the significand.
    logic      infinite;
    fp_flags_t flags;     // Raised so far.
    exponent_t exponent;  // Of the significand's bit 63.
  } draft_t;

  typedef struct packed {
    logic less;
    logic equal;
    logic unordered;
    logic signalling;
  } relation_t;

  // A function here takes a whole word or struct, and looks only at the fields that concern it.
  // verilator lint_off UNUSEDSIGNAL

  // ---- Formats ----

  function automatic exponent_t bias(logic is_double);
    return is_double ? 13'sd1023 : 13'sd127;
  endfunction

  function automatic word_t box(logic [31:0] single);
    return {32'hffff_ffff, single};
  endfunction

  function automatic word_t canonical_nan(logic is_double);
    return is_double ? 64'h7ff8_0000_0000_0000 : box(32'h7fc0_0000);
  endfunction

  function automatic word_t infinity(logic is_double);
    return is_double ? 64'h7ff0_0000_0000_0000 : 64'h7f80_0000;
  endfunction

  function automatic word_t largest_finite(logic is_double);
    return is_double ? 64'h7fef_ffff_ffff_ffff : 64'h7f7f_ffff;
  endfunction

  function automatic logic sign_of(word_t x, logic is_double);
    return is_double ? x[63] : x[31];
  endfunction

  function automatic word_t with_sign(word_t x, logic sign, logic is_double);
    return is_double ? {sign, x[62:0]} : box({sign, x[30:0]});
  endfunction

  // Orders as the absolute values do.
  function automatic logic [62:0] magnitude(word_t x, logic is_double);
    return {is_double ? x[62:31] : 32'd0, x[30:0]};
  endfunction

  // With the hidden bit at bit 63.
  function automatic word_t significand(word_t x, logic is_double);
    return is_double ? {x[62:52] != '0, x[51:0], 11'd0} : {x[30:23] != '0, x[22:0], 40'd0};
  endfunction

  function automatic operand_t inspect(word_t x, logic is_double);
    logic [10:0] field    = is_double ? x[62:52] : 11'(x[30:23]);
    logic        all_ones = is_double ? x[62:52] == '1 : x[30:23] == '1;
    logic        fraction = is_double ? x[51:0] != '0 : x[22:0] != '0;
    logic        quiet    = is_double ? x[51] : x[22];
    logic        tiny     = field == '0;
    return '{sign: sign_of(x, is_double), zero: tiny && !fraction, tiny: tiny, infinite: all_ones && !fraction,
             nan: all_ones && fraction, signalling: all_ones && fraction && !quiet,
             exponent: {2'd0, field[10:1], field[0] || tiny}};
  endfunction

  // The same number as a double. A signalling NaN stays one, so this raises no flag.
  function automatic word_t widen(logic [31:0] x);
    /*verilator no_inline_task*/
    logic [5:0] zeros;
    if (x[30:23] == '1) return {x[31], 11'h7ff, x[22:0], 29'd0};
    if (x[30:23] != '0) return {x[31], 11'(x[30:23]) + 11'(BiasGap), x[22:0], 29'd0};
    if (x[22:0] == '0) return {x[31], 63'd0};
    zeros = word_pkg::leading_zeros({x[22:0], 41'd0});
    return {x[31], 11'(BiasGap) - 11'(zeros), 22'(x[21:0] << zeros[4:0]), 30'd0};
  endfunction

  // ---- Operations that do not round ----

  function automatic relation_t compare(word_t a, word_t b, logic is_double);
    /*verilator no_inline_task*/
    operand_t  x       = inspect(a, is_double);
    operand_t  y       = inspect(b, is_double);
    logic      smaller = magnitude(a, is_double) < magnitude(b, is_double);
    logic      same    = magnitude(a, is_double) == magnitude(b, is_double);
    relation_t r;
    r.unordered  = x.nan || y.nan;
    r.signalling = x.signalling || y.signalling;
    r.equal      = !r.unordered && same && (x.sign == y.sign || x.zero);
    r.less       = !r.unordered && !r.equal && (x.sign != y.sign ? x.sign : smaller != x.sign);
    return r;
  endfunction

  // minimumNumber and maximumNumber: a NaN loses to a number, and -0 is below +0.
  function automatic word_t min_max(word_t a, word_t b, relation_t r, logic is_max, logic is_double);
    /*verilator no_inline_task*/
    operand_t x       = inspect(a, is_double);
    operand_t y       = inspect(b, is_double);
    logic     a_lower = r.less || (r.equal && x.sign);
    if (x.nan && y.nan) return canonical_nan(is_double);
    return y.nan || (!x.nan && a_lower != is_max) ? a : b;
  endfunction

  function automatic logic [9:0] classify(word_t a, logic is_double);
    /*verilator no_inline_task*/
    operand_t   x    = inspect(a, is_double);
    logic [3:0] size = {x.infinite, !x.tiny && !x.infinite, x.tiny && !x.zero, x.zero};
    if (x.nan) return {!x.signalling, x.signalling, 8'd0};
    return x.sign ? {6'd0, size[0], size[1], size[2], size[3]} : {2'd0, size, 4'd0};
  endfunction

  // ---- Rounding ----

  // Whether a magnitude grows by one unit. `guard` is the first bit dropped, `sticky` any after it.
  function automatic logic rounds_up(rounding_e rounding, logic sign, logic odd, logic guard, logic sticky);
    case (rounding)
      ROUND_NEAREST_EVEN: return guard && (sticky || odd);
      ROUND_DOWN:         return (guard || sticky) && sign;
      ROUND_UP:           return (guard || sticky) && !sign;
      ROUND_NEAREST_AWAY: return guard;
      ROUND_TO_ODD:       return (guard || sticky) && !odd;
      default:            return 1'b0;
    endcase
  endfunction

  // The magnitude of a result that overflows.
  function automatic word_t overflowed(rounding_e rounding, logic sign, logic is_double);
    return rounds_up(rounding, sign, 1'b1, 1'b1, 1'b1) ? infinity(is_double) : largest_finite(is_double);
  endfunction

  // Rounds and packs. Bit 63 of `bits` is set, unless they are zero or the exponent is 1; bit 0 is sticky.
  function automatic word_t round(draft_t d, word_t bits, output fp_flags_t flags);
    /*verilator no_inline_task*/
    logic [11:0] field     = bits[63] ? d.exponent[11:0] : '0;
    word_t       truncated = d.is_double ? {field, bits[62:11]} : 64'({field, bits[62:40]});
    logic        guard     = d.is_double ? bits[10] : bits[39];
    logic        next      = d.is_double ? bits[9] : bits[38];
    logic        rest      = d.is_double ? bits[8:0] != '0 : bits[37:0] != '0;
    word_t       rounded   = truncated + 64'(rounds_up(d.rounding, d.sign, truncated[0], guard, next || rest));
    logic [11:0] new_field = d.is_double ? rounded[63:52] : rounded[34:23];

    flags = d.flags;
    if (d.nan) return canonical_nan(d.is_double);
    if (d.infinite) rounded = infinity(d.is_double);
    else if (new_field >= (d.is_double ? 12'h7ff : 12'h0ff)) begin
      flags   |= Overflow | Inexact;
      rounded = overflowed(d.rounding, d.sign, d.is_double);
    end else if (guard || next || rest) begin
      flags |= Inexact;
      // Tininess is judged after rounding as if the exponent had no floor, which keeps one more bit.
      if (!bits[63] && !(new_field[0] && guard && rounds_up(d.rounding, d.sign, 1'b1, next, rest))) flags |= Underflow;
    end
    return with_sign(rounded, d.sign, d.is_double);
  endfunction

  // The last stage of a sum {high, low}. Normalising stops at exponent 1, which leaves a subnormal
  // in place; the adders anchor their sums at that exponent or above, so none needs a right shift.
  function automatic word_t normalise_and_round(draft_t draft, word_t high, word_t low, output fp_flags_t flags);
    /*verilator no_inline_task*/
    draft_t     d     = draft;
    logic [5:0] shift = word_pkg::leading_zeros(high);
    if (d.exponent[11:0] <= 12'(shift)) shift = d.exponent[5:0] - 6'd1;
    if (d.subtract && high == '0 && low == '0) d.sign = d.rounding == ROUND_DOWN;
    d.exponent -= 13'(shift);
    return round(d, high << shift | (low >> 1) >> ~shift | 64'((low & ('1 >> shift)) != '0), flags);
  endfunction
  // verilator lint_on UNUSEDSIGNAL
endpackage
