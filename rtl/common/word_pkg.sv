// Small operations on 64-bit words, for the dividers and the floating-point units.
package word_pkg;
  import system_pkg::word_t;

  // A binary search. Zero counts as 63, like one.
  function automatic logic [5:0] leading_zeros(word_t x);
    logic [5:0]  count;
    logic [31:0] half;
    logic [15:0] quarter;
    logic [7:0]  eighth;
    logic [3:0]  nibble;
    count[5]   = x[63:32] == '0;
    half       = count[5] ? x[31:0] : x[63:32];
    count[4]   = half[31:16] == '0;
    quarter    = count[4] ? half[15:0] : half[31:16];
    count[3]   = quarter[15:8] == '0;
    eighth     = count[3] ? quarter[7:0] : quarter[15:8];
    count[2]   = eighth[7:4] == '0;
    nibble     = count[2] ? eighth[3:0] : eighth[7:4];
    count[1:0] = nibble >= 4'd8 ? 2'd0 : nibble >= 4'd4 ? 2'd1 : nibble >= 4'd2 ? 2'd2 : 2'd3;
    return count;
  endfunction

  // Half the number of bits that a quotient can have, rounded up.
  function automatic logic [5:0] quotient_bit_pairs(word_t dividend, word_t divisor);
    /*verilator no_inline_task*/
    logic [6:0] gap = 7'(leading_zeros(divisor)) - 7'(leading_zeros(dividend));
    return gap[6] ? '0 : 6'(gap >> 1) + 6'd1;
  endfunction

  // Extends the low 2^width bytes.
  function automatic word_t extend(word_t x, logic [1:0] width, logic is_signed);
    unique case (width)
      2'd0: return {{56{is_signed && x[7]}}, x[7:0]};
      2'd1: return {{48{is_signed && x[15]}}, x[15:0]};
      2'd2: return {{32{is_signed && x[31]}}, x[31:0]};
      2'd3: return x;
    endcase
  endfunction

  // Written so that it maps to one carry chain.
  function automatic word_t negate_if(logic negate, word_t x);
    return (x ^ {64{negate}}) + 64'(negate);
  endfunction

  // The bits that a right shift by `distance` drops.
  function automatic word_t dropped_mask(logic [6:0] distance);
    return ~(64'hffff_ffff_ffff_ffff << distance);
  endfunction
endpackage
