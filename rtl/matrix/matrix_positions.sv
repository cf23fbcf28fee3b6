// Steps a command's window over its images: across, then down, then to the next image.
//
// Timing: moves in the cycle after `step`. From the last position it returns to the first.
module matrix_positions
  import matrix_pkg::*;
#(
  // A window that moves has no more positions than accumulator rows, each up to a field from the last.
  localparam int unsigned Bits = $bits(sum_row_t) + $bits(field_t)
) (
  input  logic            clk,
  input  logic            rst,
  // verilator lint_off UNUSEDSIGNAL
  input  command_t        command,    // Only the fields of the window and its positions are read.
  // verilator lint_on UNUSEDSIGNAL
  input  logic            step,

  output logic [Bits-1:0] x,          // Of the window's corner, before padding is allowed for.
  output logic [Bits-1:0] y,
  output field_t          image_row,  // The rows of all earlier images.
  output logic            first,
  output logic            last
);
  field_t across_q, down_q, image_q;
  logic   ends_row, ends_image;

  assign ends_row   = across_q + 1'b1 == command.across;
  assign ends_image = ends_row && down_q + 1'b1 == command.rows;
  assign last       = ends_image && image_q + 1'b1 == command.images;

  always_ff @(posedge clk) begin
    if (step) begin
      first    <= last;
      across_q <= ends_row ? '0 : across_q + 1'b1;
      x        <= ends_row ? '0 : x + Bits'(command.operand.window.step);
      if (ends_row) begin
        down_q <= ends_image ? '0 : down_q + 1'b1;
        y      <= ends_image ? '0 : y + Bits'(command.operand.window.stride);
      end
      if (ends_image) begin
        image_q   <= last ? '0 : image_q + 1'b1;
        image_row <= last ? '0 : image_row + command.operand.window.height;
      end
    end
    if (rst) {across_q, down_q, image_q, x, y, image_row} <= '0;
    if (rst) first <= 1'b1;
  end
endmodule
