// The board's block RAM and boot ROM, on Flynn's AXI4 memory port. They start as image.hex and boot.hex.
//
// It serves one read and one write at a time, of whole lines. A write anywhere else gets DECERR. A read
// anywhere else gets zeros, since a prefetch or a mispredicted fetch may stray there.
// Timing: a read's first beat comes two cycles after its address, and then one each cycle.
module board_memory
  import config_pkg::*, system_pkg::*, coherence_pkg::*, axi_pkg::*;
(
  input  logic            clk,
  input  logic            rst,

  input  logic            ar_valid, r_ready, aw_valid, w_valid, w_last, b_ready,
  output logic            ar_ready, r_valid, aw_ready, w_ready, b_valid,
  input  axi_address_t    ar, aw,
  output axi_r_t          r,
  output flit_t           r_data,
  input  flit_t           w_data,
  output axi_b_t          b,

  input  logic            patch_valid,  // The loader's write, behind the caches. Never stalled.
  // verilator lint_off UNUSEDSIGNAL
  input  device_request_t patch         // Only the address's offset in the window counts.
  // verilator lint_on UNUSEDSIGNAL
);
  localparam int unsigned FlitShift = $clog2(FlitBytes);
  localparam int unsigned RamBits   = $clog2(BoardRamBytes) - FlitShift;
  localparam int unsigned RomBits   = $clog2(BootRomBytes) - FlitShift;

  flit_t ram_words [2**RamBits];
  flit_t rom_words [2**RomBits];

  initial begin
    $readmemh("image.hex", ram_words);
    $readmemh("boot.hex", rom_words);
  end

  function automatic logic in_ram(paddr_t address);
    return 64'(address) - BoardRamBase < BoardRamBytes;
  endfunction

  // ---- Reads ----

  axi_id_t    read_id_q;
  paddr_t     read_address_q;
  logic [8:0] unread_q;
  flit_t      ram_data_q, rom_data_q;
  logic       from_ram_q, from_rom_q, read;

  assign ar_ready = unread_q == '0;
  assign read     = !ar_ready && (!r_valid || r_ready);
  assign r_data   = from_ram_q ? ram_data_q : from_rom_q ? rom_data_q : '0;

  always_ff @(posedge clk) if (read) ram_data_q <= ram_words[read_address_q[FlitShift+:RamBits]];
  always_ff @(posedge clk) if (read) rom_data_q <= rom_words[read_address_q[FlitShift+:RomBits]];

  always_ff @(posedge clk) begin
    if (ar_valid && ar_ready) {read_id_q, read_address_q, unread_q} <= {ar.id, ar.addr, 9'(ar.len) + 1'b1};
    if (r_ready) r_valid <= 1'b0;
    if (read) begin
      r_valid        <= 1'b1;
      r              <= '{read_id_q, AXI_OKAY, unread_q == 9'd1};
      from_ram_q     <= in_ram(read_address_q);
      from_rom_q     <= 64'(read_address_q) >= BootRomBase;
      read_address_q <= read_address_q + FlitBytes;
      unread_q       <= unread_q - 1'b1;
    end
    if (rst) {r_valid, unread_q} <= '0;
  end

  // ---- Writes ----

  logic               writing_q, write;
  logic [RamBits-1:0] write_index_q, index;
  flit_mask_t         mask;
  flit_t              data;

  assign aw_ready = !writing_q && !b_valid;
  assign w_ready  = writing_q && !patch_valid;
  assign write    = w_valid && w_ready;
  assign index    = patch_valid ? patch.address[FlitShift+:RamBits] : write_index_q;
  assign data     = patch_valid ? {FlitBytes / 8{patch.data}} : w_data;
  assign mask     = patch_valid ? flit_mask_t'(patch.mask) << 8 * patch.address[FlitShift-1:3] :
                                  {FlitBytes{write && b.resp == AXI_OKAY}};

  always @(posedge clk)
    for (int i = 0; i < FlitBytes; i++) if (mask[i]) ram_words[index][8*i+:8] <= data[8*i+:8];

  always_ff @(posedge clk) begin
    if (aw_valid && aw_ready) begin
      writing_q     <= 1'b1;
      write_index_q <= aw.addr[FlitShift+:RamBits];
      b             <= '{aw.id, in_ram(aw.addr) ? AXI_OKAY : AXI_DECERR};
    end
    if (b_ready) b_valid <= 1'b0;
    if (write) write_index_q <= write_index_q + 1'b1;
    if (write && w_last) {writing_q, b_valid} <= 2'b01;
    if (rst) {writing_q, b_valid} <= '0;
  end

  axi_rules #(.Bytes(FlitBytes)) rules (
    .clk, .rst, .ar_valid, .ar_ready, .ar, .r_valid, .r_ready, .r, .r_data, .aw_valid, .aw_ready, .aw,
    .w_valid, .w_ready, .w_last, .w_data, .w_strb('1), .b_valid, .b_ready, .b
  );
endmodule
