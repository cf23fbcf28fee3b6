// One pipe from each lane, side by side: the add pipes, or the multiply and divide pipes.
//
// Deals a row's elements out to the lanes and collects their results. An operand that is 2^n times
// narrower than the operation gives the lanes one of the 2^n parts of its row, chosen by `in_part`.
// Timing: that of the pipes, in lane_pkg. A divide must not be offered while another runs.
module vector_lanes
  import system_pkg::*;
  import lane_pkg::*;
  import vector_pkg::*;
#(
  parameter bit Multiplies = 1'b0
) (
  input  logic        clk,
  input  logic        rst,

  // Each kind of pipe leaves some of these alone.
  // verilator lint_off UNUSEDSIGNAL
  input  logic        in_valid,
  input  logic        in_divides,
  input  lane_op_t    in_op,
  input  logic [2:0]  in_part,
  input  row_mask_t   in_active,
  input  row_mask_t   in_mask,
  input  row_t        in_a,
  input  row_t        in_b,
  input  row_t        in_c,
  // verilator lint_on UNUSEDSIGNAL

  input  width_e      out_width,  // Of the operation that is ending.
  output logic        out_valid,
  output row_t        out_row,
  output row_mask_t   out_bits,   // One for each element.
  output lane_flags_t out_flags
);
  function automatic word_t share_of(row_t row, int lane, logic [1:0] narrow, logic [2:0] part);
    word_t word = row[64*lane+:64];
    if (narrow == 2'd1) word[31:0] = row[32*(RowWords*part[0]+lane)+:32];
    if (narrow == 2'd2) word[15:0] = row[16*(RowWords*part[1:0]+lane)+:16];
    if (narrow == 2'd3) word[7:0] = row[8*(RowWords*part+lane)+:8];
    return word;
  endfunction

  function automatic elements_t elements_of(row_mask_t elements, int lane, width_e width);
    unique case (width)
      WIDTH_8:  return elements[8*lane+:8];
      WIDTH_16: return 8'(elements[4*lane+:4]);
      WIDTH_32: return 8'(elements[2*lane+:2]);
      WIDTH_64: return 8'(elements[lane]);
    endcase
  endfunction

  // The lanes run in step, so the first one's valid speaks for all.
  // verilator lint_off UNUSEDSIGNAL
  logic [RowWords-1:0] valid;
  // verilator lint_on UNUSEDSIGNAL
  word_t               results [RowWords];
  elements_t           bits    [RowWords];
  lane_flags_t         flags   [RowWords];

  for (genvar i = 0; i < RowWords; i++) begin : lane
    word_t     a, b;
    elements_t active;

    always_comb begin
      a      = 'x;
      b      = 'x;
      active = '0;
      if (in_valid) begin
        a      = share_of(in_a, i, Multiplies ? 2'(in_op.a_narrow[0]) : in_op.a_narrow, in_part);
        b      = share_of(in_b, i, 2'(in_op.b_narrow), in_part);
        active = elements_of(in_active, i, in_op.width);
      end
    end

    if (Multiplies) begin : multiplying
      logic        product_valid, quotient_valid;
      word_t       product, quotient;
      lane_flags_t product_flags, quotient_flags;

      lane_multiply multiply (
        .clk, .rst, .in_valid(in_valid && !in_divides), .in_op, .in_a(a), .in_b(b), .in_c(in_c[64*i+:64]),
        .in_active(active), .out_valid(product_valid), .out_result(product), .out_flags(product_flags)
      );

      // verilator lint_off PINCONNECTEMPTY
      lane_divide divide (
        .clk, .rst, .in_valid(in_valid && in_divides), .in_ready(), .in_op, .in_a(a), .in_b(b), .in_active(active),
        .out_valid(quotient_valid), .out_result(quotient), .out_flags(quotient_flags)
      );
      // verilator lint_on PINCONNECTEMPTY

      assign valid[i]   = product_valid || quotient_valid;
      assign results[i] = quotient_valid ? quotient : product;
      assign flags[i]   = quotient_valid ? quotient_flags : product_flags;
      assign bits[i]    = '0;
    end else begin : adding
      lane_add add (
        .clk, .rst, .in_valid, .in_op, .in_a(a), .in_b(b), .in_active(active),
        .in_mask(in_op.use_mask ? elements_of(in_mask, i, in_op.width) : '0),
        .out_valid(valid[i]), .out_result(results[i]), .out_mask(bits[i]), .out_flags(flags[i])
      );
    end
  end

  assign out_valid = valid[0];

  always_comb begin
    out_row   = 'x;
    out_bits  = '0;
    out_flags = '0;
    if (out_valid)
      for (int i = 0; i < RowWords; i++) begin
        out_row[64*i+:64] = results[i];
        out_flags |= flags[i];
        if (!Multiplies)
          unique case (out_width)
            WIDTH_8:  out_bits[8*i+:8] = bits[i];
            WIDTH_16: out_bits[4*i+:4] = bits[i][3:0];
            WIDTH_32: out_bits[2*i+:2] = bits[i][1:0];
            WIDTH_64: out_bits[i]      = bits[i][0];
          endcase
      end
  end
endmodule
