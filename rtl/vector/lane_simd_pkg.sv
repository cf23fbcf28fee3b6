// Operations on all the elements of a word at once.
//
// A condition on each element is a `marks_t`: a word that has it in the element's lowest bit, and
// zeros elsewhere. In hardware that is eight wires; in simulation, one word and no loop.
package lane_simd_pkg;
  import system_pkg::word_t;
  import lane_pkg::*;

  typedef word_t marks_t;

  function automatic marks_t all_marked(width_e width);
    return splat(64'd1, width);
  endfunction

  function automatic word_t sign_bits(width_e width);
    return {1'b1, 63'(all_marked(width) >> 1)};
  endfunction

  // Marks the elements whose top bit is set.
  function automatic marks_t negative(word_t x, width_e width);
    unique case (width)
      WIDTH_8:  return x >> 7 & all_marked(WIDTH_8);
      WIDTH_16: return x >> 15 & all_marked(WIDTH_16);
      WIDTH_32: return x >> 31 & all_marked(WIDTH_32);
      WIDTH_64: return x >> 63;
    endcase
  endfunction

  function automatic marks_t nonzero(word_t x, width_e width);
    word_t any = x;
    for (int i = 0; i < 3; i++) any |= any >> (1 << i);
    if (width >= WIDTH_16) any |= any >> 8;
    if (width >= WIDTH_32) any |= any >> 16;
    if (width == WIDTH_64) any |= any >> 32;
    return any & all_marked(width);
  endfunction

  // All ones in the marked elements.
  function automatic word_t fill(marks_t marks, width_e width);
    word_t ones = marks & all_marked(WIDTH_8);
    if (width == WIDTH_64) ones |= ones << 32;
    if (width >= WIDTH_32) ones |= ones << 16;
    if (width >= WIDTH_16) ones |= ones << 8;
    for (int i = 0; i < 3; i++) ones |= ones << (1 << i);
    return ones;
  endfunction

  function automatic word_t choose(marks_t marks, word_t marked, word_t unmarked, width_e width);
    word_t ones = fill(marks, width);
    return marked & ones | unmarked & ~ones;
  endfunction

  function automatic marks_t to_marks(elements_t bits, width_e width);
    /*verilator no_inline_task*/
    marks_t marks = '0;
    unique case (width)
      WIDTH_8:  for (int i = 0; i < 8; i++) marks[8*i] = bits[i];
      WIDTH_16: for (int i = 0; i < 4; i++) marks[16*i] = bits[i];
      WIDTH_32: for (int i = 0; i < 2; i++) marks[32*i] = bits[i];
      WIDTH_64: marks[0] = bits[0];
    endcase
    return marks;
  endfunction

  function automatic elements_t from_marks(marks_t marks, width_e width);
    /*verilator no_inline_task*/
    elements_t bits = '0;
    unique case (width)
      WIDTH_8:  for (int i = 0; i < 8; i++) bits[i] = marks[8*i];
      WIDTH_16: for (int i = 0; i < 4; i++) bits[i] = marks[16*i];
      WIDTH_32: for (int i = 0; i < 2; i++) bits[i] = marks[32*i];
      WIDTH_64: bits[0] = marks[0];
    endcase
    return bits;
  endfunction

  // One adder for every width. Both operands' top bits give way to the carry into the next element,
  // which stops the element's own, and are added back afterwards.
  function automatic word_t add(word_t a, word_t b, marks_t carry, width_e width);
    word_t top = sign_bits(width);
    return ((a & ~top | carry >> 1) + (b & ~top | carry >> 1) + 64'(carry[0])) ^ ((a ^ b) & top);
  endfunction

  // Widens elements that are 2^narrow times narrower than `width`, from the low end of `x`.
  function automatic word_t widen_integers(word_t x, width_e width, logic [1:0] narrow, logic is_signed);
    /*verilator no_inline_task*/
    word_t wide = x;
    for (int i = 0; i < 4; i++) if (narrow == 2'd1 && width == WIDTH_16)
      wide[16*i+:16] = {{8{is_signed && x[8*i+7]}}, x[8*i+:8]};
    for (int i = 0; i < 2; i++) if (narrow != '0 && width == WIDTH_32)
      wide[32*i+:32] = narrow[1] ? {{24{is_signed && x[8*i+7]}}, x[8*i+:8]}
                                 : {{16{is_signed && x[16*i+15]}}, x[16*i+:16]};
    return width == WIDTH_64 ? word_pkg::extend(x, ~narrow, is_signed) : wide;
  endfunction

  // Packs the low half of each element.
  function automatic logic [31:0] narrow_integers(word_t x, width_e width);
    logic [31:0] halves = x[31:0];
    for (int i = 0; i < 4; i++) if (width == WIDTH_16) halves[8*i+:8] = x[16*i+:8];
    if (width == WIDTH_32) halves[31:16] = x[47:32];
    return halves;
  endfunction

  // Fixed-point rounding by vxrm. `guard` is the first bit dropped, `sticky` any after it.
  function automatic marks_t rounds_up_fixed(logic [1:0] vxrm, marks_t odd, marks_t guard, marks_t sticky);
    unique case (vxrm)
      2'd0: return guard;                    // To nearest, ties up.
      2'd1: return guard & (sticky | odd);   // To nearest, ties to even.
      2'd2: return '0;                       // Down.
      2'd3: return (guard | sticky) & ~odd;  // To odd.
    endcase
  endfunction
endpackage
