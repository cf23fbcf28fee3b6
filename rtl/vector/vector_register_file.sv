// The vector registers: many read ports, and write ports that never wait for one another.
//
// Each write port owns a bank, a RAM with that one writer, and a row's value is the XOR of the same
// row in all banks. A port writes by flipping, in its own bank, the bits that are to change. So the
// file maps to an FPGA's LUT RAM, needs no arbitration, and has an enable for every bit.
//
// Timing: `read_data` changes in the cycle after a read and then holds. A write is seen by reads
// from the next cycle. `v0` is a copy in flip-flops, which every sequencer reads at any time.
// After reset the file takes a cycle to clear each row. No two ports may write one row at once.
module vector_register_file
  import system_pkg::*;
  import vector_pkg::*;
(
  input  logic           clk,
  input  logic           rst,
  output logic           clearing,

  input  read_ports_t    reads,
  output read_data_t     read_data,
  input  writes_t        writes,
  // verilator lint_off UNUSEDSIGNAL
  input  hart_id_t       hart_id,  // For lockstep.
  // verilator lint_on UNUSEDSIGNAL
  output mask_register_t v0
);
  row_t bank_0 [Rows], bank_1 [Rows], bank_2 [Rows];

  row_t [RegisterRows-1:0] v0_q;
  row_index_t              cleared_q;

  assign v0 = v0_q;

  always_ff @(posedge clk) begin
    if (clearing) {clearing, cleared_q} <= {cleared_q != '1, cleared_q + 1'b1};
    if (rst)      {clearing, cleared_q} <= {1'b1, row_index_t'(0)};
  end

  for (genvar port = 0; port < ReadPorts; port++) begin : reader
    always_ff @(posedge clk)
      if (reads[port].valid)
        read_data[port] <= bank_0[reads[port].row] ^ bank_1[reads[port].row] ^ bank_2[reads[port].row];
  end

  always_ff @(posedge clk)
    for (int port = 0; port < WritePorts; port++)
      if (writes[port].valid || clearing) begin
        row_index_t row;
        row_t       value, flips;
        row   = clearing ? cleared_q : writes[port].row;
        value = bank_0[row] ^ bank_1[row] ^ bank_2[row];
        flips = (value ^ writes[port].data) & writes[port].mask;
        value = clearing ? '0 : value ^ flips;
        if (port == 0) bank_0[row] <= clearing ? '0 : bank_0[row] ^ flips;
        if (port == 1) bank_1[row] <= clearing ? '0 : bank_1[row] ^ flips;
        if (port == 2) bank_2[row] <= clearing ? '0 : bank_2[row] ^ flips;
        if (row < row_index_t'(RegisterRows)) v0_q[int'(row)%RegisterRows] <= value;
`ifdef FLYNN_CHECKED
        if (!clearing && !rst) report(writes[port].tag, row, writes[port].mask, value);
`endif
      end

`ifdef FLYNN_CHECKED
  function automatic void report(tag_t tag, row_index_t row, row_t mask, row_t value);
    for (int lane = 0; lane < RowWords; lane++) begin
      logic [7:0] bytes;
      for (int i = 0; i < 8; i++) bytes[i] = mask[64*lane+8*i+:8] != '0;
      if (bytes != '0)
        probe_pkg::probe_vector_write(32'(hart_id), tag, RowBytes * row + 8 * lane, bytes, value[64*lane+:64]);
    end
  endfunction
`endif

`ifndef SYNTHESIS
  for (genvar port = 0; port < WritePorts; port++) begin : writer
    localparam int unsigned Next = (port + 1) % WritePorts;
    always_ff @(posedge clk)
      if (!rst && writes[port].valid && writes[Next].valid)
        ports_write_different_rows: assert (writes[port].row != writes[Next].row)
          else $error("two units wrote one row of the vector registers at once");
  end
`endif
endmodule
