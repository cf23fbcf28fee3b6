// Thirty-two registers with several write ports, built from one single-write RAM per port.
//
// A small table remembers which RAM holds each register's live value, so an FPGA needs no flip-flop
// per bit. Timing: reads are combinational. Of two writes to one register, the higher port wins.
module register_file
  import system_pkg::*;
  import isa_pkg::*;
  import core_pkg::*;
#(
  parameter int unsigned Writers = 2,  // How many of the ports are in use.
  parameter int unsigned Readers = 2
) (
  input  logic               clk,

  input  logic [Writers-1:0] write_valid,
  input  write_registers_t   write_registers,
  input  write_words_t       write_values,

  input  logic               read_enable,
  input  read_registers_t    read_registers,
  output read_words_t        read_values
);
  typedef logic [$clog2(Writers)-1:0] bank_t;

  bank_t live_q [32] /*verilator public_flat_rd*/;

  for (genvar w = 0; w < WritePorts; w++) begin : banks
    word_t values_q [32] /*verilator public_flat_rd*/;

    if (w < Writers) begin : written
      always_ff @(posedge clk) if (write_valid[w]) values_q[write_registers[w]] <= write_values[w];
    end else begin : unused
      assign values_q = '{default: '0};
    end
  end

  always_ff @(posedge clk)
    for (int w = 0; w < Writers; w++) if (write_valid[w]) live_q[write_registers[w]] <= bank_t'(w);

  always_comb begin : read
    reg_t  number;
    bank_t bank;
    {number, bank} = '0;
    for (int r = 0; r < ReadPorts; r++) begin
      read_values[r] = 'x;
      if (r < Readers && read_enable) begin
        number         = read_registers[r];
        bank           = live_q[number];
        read_values[r] = Writers > 2 && bank[$bits(bank_t)-1] ? banks[2].values_q[number]
                       : bank[0] ? banks[1].values_q[number] : banks[0].values_q[number];
      end
    end
  end
endmodule
