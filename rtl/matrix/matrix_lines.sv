// Cuts a strided transfer into pieces, one for each line of memory under each row.
//
// Timing: a piece a cycle, from the cycle after `job_valid` rises. The job must hold until its last
// piece is taken.
module matrix_lines
  import config_pkg::*, system_pkg::*, coherence_pkg::*, matrix_pkg::*;
(
  input  logic     clk,
  input  logic     rst,

  input  logic     job_valid,
  // verilator lint_off UNUSEDSIGNAL
  input  job_t     job,         // Only a transfer's fields are read.
  // verilator lint_on UNUSEDSIGNAL
  input  pointer_t chip_start,
  input  pointer_t chip_pitch,

  output logic     piece_valid,
  input  logic     piece_taken,
  output piece_t   piece,
  output paddr_t   line
);
  paddr_t                next_row_q;
  pointer_t              next_chip_row_q, origin_q;
  field_t                rows_left_q;
  extent_t               limit_q;  // The end of the row, from the start of the line.
  logic [OffsetBits-1:0] first_q;
  logic                  ends_row;

  assign ends_row = limit_q <= extent_t'(LineBytes);
  assign piece    = '{origin_q, {1'b0, first_q}, (OffsetBits + 1)'(ends_row ? limit_q : extent_t'(LineBytes)),
                      ends_row && rows_left_q == 1};

  always_ff @(posedge clk) begin
    if (piece_valid ? piece_taken && ends_row : job_valid) begin
      automatic paddr_t                row      = piece_valid ? next_row_q : job.command.operand.memory.address[31:0];
      automatic pointer_t              chip_row = piece_valid ? next_chip_row_q : chip_start;
      automatic logic [OffsetBits-1:0] offset   = row[OffsetBits-1:0];
      piece_valid     <= !(piece_valid && piece.last);
      rows_left_q     <= piece_valid ? rows_left_q - 1'b1 : job.command.rows;
      next_row_q      <= row + paddr_t'(job.command.operand.memory.pitch);
      next_chip_row_q <= chip_row + chip_pitch;
      line            <= row & ~(LineBytes - 1);
      origin_q        <= chip_row - pointer_t'(offset);
      first_q         <= offset;
      limit_q         <= extent_t'(job.bytes) + extent_t'(offset);
    end else if (piece_taken) begin
      line     <= line + LineBytes;
      origin_q <= origin_q + pointer_t'(LineBytes);
      first_q  <= '0;
      limit_q  <= limit_q - extent_t'(LineBytes);
    end
    if (rst) piece_valid <= 1'b0;
  end
endmodule
