// The stages of fp_fma. The sum is exact, in a window of three words:
//
//           top                      high                        low
//   | 0 (9) | addend (53) | 0 (2) |        product (106)             | 0 (22) |
//
// The product stays put and the addend moves right. An addend that would have to move left stays,
// and lends the window its own exponent: the product, under a quarter of the addend's last place,
// then only acts as a sticky bit. Subnormal operands need no normalising, since even their product
// leaves enough exact bits in the window. A unit for singles alone does without the low word.
package fp_fma_pkg;
  import system_pkg::word_t;
  import fp_pkg::*;

  typedef struct packed {
    logic      is_double;       // The addend and the result.
    logic      factors_double;  // Clear with `is_double` set for a widening operation.
    logic      has_addend;
    logic      negate_product;
    logic      negate_addend;
    rounding_e rounding;
  } fma_op_t;

  typedef struct packed {
    logic [7:0] distance;  // How far right the addend must go.
    draft_t     draft;     // With the product's sign.
  } fma_control_t;

  // The significands come in whole words, whose low bits are known to be zero.
  // verilator lint_off UNUSEDSIGNAL

  // Stage 1: special cases and exponents.
  function automatic fma_control_t compare_exponents(fma_op_t op, word_t a, word_t b, word_t c);
    /*verilator no_inline_task*/
    operand_t  x = inspect(a, op.factors_double);
    operand_t  y = inspect(b, op.factors_double);
    operand_t  z = inspect(op.has_addend ? c : '0, op.is_double);
    // The exponent that the product gives to the place of an unmoved addend's hidden bit.
    exponent_t anchor   = x.exponent + y.exponent + (op.factors_double ? 13'(56 - 1023)
                                                     : op.is_double    ? 13'(56 - 2 * 127 + 1023) : 13'(56 - 127));
    exponent_t distance = anchor - z.exponent;
    logic      product_infinite = (x.infinite || y.infinite) && !x.nan && !y.nan;
    logic      invalid;
    draft_t    d;

    if (distance < 0 || x.zero || y.zero) {anchor, distance} = {z.exponent, 13'd0};
    d.is_double = op.is_double;
    d.rounding  = op.rounding;
    d.sign      = x.sign ^ y.sign ^ op.negate_product;
    d.subtract  = op.has_addend && (d.sign ^ z.sign ^ op.negate_addend);
    invalid     = product_infinite && (x.zero || y.zero || (z.infinite && d.subtract));
    d.nan       = invalid || x.nan || y.nan || z.nan;
    d.infinite  = product_infinite || z.infinite;
    d.flags     = invalid || x.signalling || y.signalling || z.signalling ? Invalid : '0;
    d.exponent  = anchor + 13'sd9;
    if (d.infinite) {d.sign, d.subtract} = {d.sign ^ (z.infinite && d.subtract), 1'b0};
    return '{distance: distance[12:8] != '0 ? 8'hff : distance[7:0], draft: d};
  endfunction

  // Stage 2: the product, from four parts that each fit a word. Singles need only the first.
  function automatic void multiply(word_t a, word_t b, output word_t high, output word_t low);
    /*verilator no_inline_task*/
    word_t upper  = 64'(a[63:40]) * 64'(b[63:40]);
    word_t lower  = 64'(a[39:11]) * 64'(b[39:11]);
    word_t middle = 64'(a[63:40]) * 64'(b[39:11]) + 64'(a[39:11]) * 64'(b[63:40]) + (lower >> 29);
    high = (upper << 16) + (middle >> 13);
    low  = {middle[12:0], lower[28:0], 22'd0};
  endfunction

  // Also stage 2: the addend's place in the window.
  function automatic void align(logic singles, word_t c, logic [7:0] distance, output word_t top, output word_t high,
                                output word_t low);
    /*verilator no_inline_task*/
    word_t first  = (c >> 9) >> distance[5:0];
    word_t second = (c >> 8) << ~distance[5:0];
    top  = distance[7:6] == 2'd0 ? first : '0;
    high = distance[7:6] == 2'd0 ? second : distance[7:6] == 2'd1 ? first : '0;
    unique case (distance[7:6])
      2'd0: low = '0;
      2'd1: low = second;
      2'd2: low = first | 64'(second != '0);
      2'd3: low = 64'(c != '0);
    endcase
    if (singles) begin
      high[0] |= distance[7] ? c != '0 : distance[6] && second != '0;
      low = '0;
    end
  endfunction

  // Stage 3: adds, takes the magnitude, and drops leading words of zeros as far as the exponent allows.
  function automatic draft_t add(logic singles, draft_t draft, word_t product_high, word_t product_low,
                                 word_t addend_top, word_t addend_high, word_t addend_low, output word_t high,
                                 output word_t low);
    /*verilator no_inline_task*/
    draft_t       d        = draft;
    word_t        flip     = {64{d.subtract}};
    logic [183:0] sum      = {56'd0, product_high, product_low}
                             + {56'(addend_top ^ flip), addend_high ^ flip, addend_low ^ flip};
    logic         negative = sum[183];
    word_t        rest;

    // A difference is one short so far, which is just what inverting a negative one needs.
    sum = negative ? ~sum : sum + 184'(d.subtract);
    d.sign ^= negative;
    high = 64'(sum[182:128]);
    low  = sum[127:64];
    rest = singles ? '0 : sum[63:0];
    for (int i = 0; i < 2; i++)
      if (high == '0 && d.exponent[11:0] > 12'd64) begin
        high = low;
        low  = rest;
        rest = '0;
        d.exponent -= 13'sd64;
      end
    low[0] |= rest != '0;
    return d;
  endfunction
  // verilator lint_on UNUSEDSIGNAL
endpackage
