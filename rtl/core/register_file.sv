// Thirty-two registers with several write ports, built from one single-write RAM per port.
//
// A small table remembers which RAM holds each register's live value, so an FPGA needs no flip-flop
// per bit. Timing: reads are combinational and see the same cycle's writes, the textbook's "write in
// the first half of the cycle, read in the second". Of two writes to one register, the higher port wins.
module register_file
  import system_pkg::*;
  import isa_pkg::*;
  import core_pkg::*;
#(
  parameter int unsigned Writers = 2,
  parameter int unsigned Readers = 2
) (
  input  logic               clk,

  input  logic [Writers-1:0] write_valid,
  input  register_write_t    writes [Writers],

  input  logic               read_enable,
  input  reg_t               read_registers [Readers],
  output word_t              read_values [Readers]
);
  typedef logic [$clog2(Writers)-1:0] bank_t;

  bank_t live_q [32] /*verilator public_flat_rd*/;
  word_t banked [Writers][Readers];

  for (genvar w = 0; w < Writers; w++) begin : banks
    word_t values_q [32] /*verilator public_flat_rd*/;

    always_ff @(posedge clk) if (write_valid[w]) values_q[writes[w].rd] <= writes[w].value;

    always_comb for (int r = 0; r < Readers; r++) banked[w][r] = values_q[read_registers[r]];
  end

  always_ff @(posedge clk)
    for (int w = 0; w < Writers; w++) if (write_valid[w]) live_q[writes[w].rd] <= bank_t'(w);

  always_comb
    for (int r = 0; r < Readers; r++) begin
      read_values[r] = '0;
      if (read_enable) begin
        read_values[r] = banked[live_q[read_registers[r]]][r];
        for (int w = 0; w < Writers; w++)
          if (write_valid[w] && writes[w].rd == read_registers[r]) read_values[r] = writes[w].value;
      end
    end
endmodule
