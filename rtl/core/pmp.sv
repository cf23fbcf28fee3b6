// Physical memory protection: its CSRs, and the rights that they give to a 4 KiB page.
//
// Timing: `read_value` follows a read by a cycle, and is zero for other CSRs. The check is combinational.
module pmp
  import system_pkg::*;
  import csr_pkg::*;
  import core_pkg::*;
(
  input  logic        clk,
  input  logic        rst,

  input  csr_access_t access,
  input  word_t       write_value,
  output logic        read_exists,
  output word_t       read_value,

  output logic        any_locked,
  input  logic        check_valid,
  input  page_t       check_page,
  input  logic        check_machine,
  output logic [2:0]  rights         // Execute, write, read.
);
  typedef enum logic [1:0] {OFF, TOR, NA4, NAPOT} matching_e;

  typedef struct packed {
    logic       locked;
    logic [1:0] reserved;
    matching_e  matching;
    logic [2:0] rights;
  } config_t;

  config_t [PmpEntries-1:0] configs_q;
  logic [31:9]              addresses_q [PmpEntries];  // The bits below follow from the grain.

  // The lowest-numbered entry that matches decides.
  always_comb begin : check
    logic [21:0] page, ignored;
    logic        below_previous, below, found;
    {page, ignored, below_previous, below, found} = '0;
    rights = {3{check_machine}};
    if (check_valid)
      for (int i = 0; i < PmpEntries; i++) begin
        page    = 22'(check_page);
        ignored = 22'((addresses_q[i] ^ (addresses_q[i] + 23'd1)) >> 1);
        below   = page < addresses_q[i][31:10];
        if (!found && (configs_q[i].matching == TOR ? below && !below_previous
                     : configs_q[i].matching == NAPOT && ((page ^ addresses_q[i][31:10]) & ~ignored) == '0)) begin
          found = 1'b1;
          if (!check_machine || configs_q[i].locked) rights = configs_q[i].rights;
        end
        below_previous = below;
      end
  end

  function automatic config_t legal_config(config_t wanted);
    config_t c = wanted;
    c.reserved   = '0;
    c.rights[1] &= c.rights[0];
    if (c.matching == NA4) c.matching = NAPOT;
    return c;
  endfunction

  logic [3:0] entry;
  assign entry = access.address[3:0];

  always_ff @(posedge clk) begin
    if (access.read) begin
      // RV64 has only the even pmpcfg registers.
      read_exists <= access.address inside {[CSR_PMPCFG0:CSR_PMPADDR0+63]}
                     && (access.address >= CSR_PMPADDR0 || !entry[0]);
      if (access.address inside {CSR_PMPCFG0, CSR_PMPCFG0 + 12'd2}) read_value <= configs_q[{entry[1], 3'd0}+:8];
      else if (access.address[11:4] != CSR_PMPADDR0[11:4])          read_value <= '0;
      else if (configs_q[entry].matching == NAPOT)                  read_value <= 64'({addresses_q[entry], 9'h1ff});
      else read_value <= 64'({addresses_q[entry][31:10], 10'd0});
    end
    if (access.write) begin
      for (int i = 0; i < PmpEntries; i++)
        if (access.address == CSR_PMPCFG0 + 12'(i / 8 * 2) && !configs_q[i].locked) begin
          configs_q[i] <= legal_config(write_value[8*(i%8)+:8]);
          if (write_value[8*(i%8)+7]) any_locked <= 1'b1;
        end
      if (access.address[11:4] == CSR_PMPADDR0[11:4] && !configs_q[entry].locked &&
          !(entry != '1 && configs_q[entry+4'd1].locked && configs_q[entry+4'd1].matching == TOR))
        addresses_q[entry] <= write_value[31:9];
    end
    if (rst) begin
      any_locked  <= 1'b0;
      configs_q   <= '0;
      addresses_q <= '{default: '0};
    end
  end
endmodule
