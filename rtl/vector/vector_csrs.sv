// vtype, vl, vstart, vxrm and vxsat, and the vset* instructions that change the first two.
//
// Timing: `new_vl` follows the offer in the same cycle, and the next instruction sees the change.
module vector_csrs
  import config_pkg::Vlen;
  import system_pkg::*;
  import vector_pkg::*;
(
  input  logic              clk,
  input  logic              rst,

  output vector_csrs_t      csrs,
  input  vector_csr_write_t csr_write,

  input  vector_offer_t     offer,         // Of which vset* needs no FP state.
  input  logic              configure,     // The offer is a vset*.
  output index_t            new_vl,

  input  logic              finish,        // An instruction ends, and so sets vstart:
  input  logic              trap,          // to `element` if it traps, otherwise to zero.
  input  logic              trim,          // A fault-only-first load cuts vl to `element`.
  input  logic [11:0]       element,
  input  logic              saturated
);
  word_t  vtype, requested;
  index_t vlmax;
  logic   keeps_vl, new_vill;

  always_comb begin
    {vtype, requested, vlmax, keeps_vl, new_vill, new_vl} = '0;
    if (configure) begin
      casez (offer.instruction[31:30])
        2'b0?:   vtype = word_t'(offer.instruction[30:20]);  // vsetvli
        2'b11:   vtype = word_t'(offer.instruction[29:20]);  // vsetivli
        default: vtype = offer.rs2;                          // vsetvl
      endcase
      vlmax = vector_decode_pkg::vlmax_of(vtype[4:3], vtype[2:0]);

      if (offer.instruction[31:30] == 2'b11)   requested = word_t'(offer.instruction[19:15]);
      else if (offer.instruction[19:15] != '0) requested = offer.rs1;
      else if (offer.instruction[11:7] != '0)  requested = '1;
      else                                     {keeps_vl, requested} = {1'b1, word_t'(csrs.vl)};

      // A fractional group must hold one element of each 64 bits of a register.
      new_vill = vtype[63:8] != '0 || vtype[5] || vtype[2:0] == 3'd4 || vlmax < index_t'(Vlen / 64)
                 || (keeps_vl && (csrs.vill || vlmax != vector_decode_pkg::vlmax_of(csrs.vtype[4:3], csrs.vtype[2:0])));
      if (!new_vill) new_vl = requested < word_t'(vlmax) ? index_t'(requested) : vlmax;
    end
  end

  always_ff @(posedge clk) begin
    if (configure) begin
      csrs.vill  <= new_vill;
      csrs.vtype <= new_vill ? '0 : vtype[7:0];
      csrs.vl    <= 12'(new_vl);
    end
    if (finish) csrs.vstart <= trap ? element : '0;
    if (trim)   csrs.vl     <= element;
    if (saturated)              csrs.vxsat  <= 1'b1;
    if (csr_write.write_vstart) csrs.vstart <= csr_write.vstart & 12'(Vlen - 1);
    if (csr_write.write_vxrm)   csrs.vxrm   <= csr_write.vxrm;
    if (csr_write.write_vxsat)  csrs.vxsat  <= csr_write.vxsat;
    if (rst) csrs <= '{vill: 1'b1, default: '0};
  end
endmodule
