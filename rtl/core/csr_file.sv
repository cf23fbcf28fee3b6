// Runs CSR instructions on all the banks of registers, and holds those that belong to no other bank:
// identity, floating point, vector and satp. From them it derives the modes of decode and translation.
//
// Timing: `value` and `legal` follow `read` by a cycle, and `write` comes in that cycle, whether or not it is legal.
module csr_file
  import config_pkg::*;
  import system_pkg::*;
  import isa_pkg::*;
  import csr_pkg::*;
(
  input  logic              clk,
  input  logic              rst,
  input  hart_id_t          hart_id,

  input  logic              read,
  input  logic              write,
  input  instruction_t      instruction,
  input  word_t             rs1,
  output word_t             value,
  output logic              legal,

  output csr_access_t       access,
  output word_t             write_value,
  output logic              write_names_seip,
  input  logic              bank_exists,  // What the other banks say, all ORed together.
  input  word_t             bank_value,

  input  privilege_e        privilege,
  input  status_t           status,
  input  logic              pmp_locked,
  input  logic              halted,

  input  fp_flags_t         fp_flags,
  output logic              float_written,
  input  vector_csrs_t      vector_csrs,
  output vector_csr_write_t vector_write,

  input  logic              restarted,    // In the cycle before.
  output logic              fetch_direct,
  output decode_mode_t      decode_mode,
  output address_mode_t     fetch_mode,
  output address_mode_t     data_mode,
  output logic [43:0]       root
);
  fp_flags_t   fflags_q;
  logic [2:0]  frm_q;
  logic        paging_q, exists_q, permitted_q;
  logic [15:0] asid_q;
  logic [1:0]  fiom_q;  // Of menvcfg and senvcfg. Every fence already orders devices and memory alike.
  word_t       value_q;

  csr_address_t address;
  logic         writes;

  assign address = instruction[31:20];

  always_comb begin
    {access, writes} = '0;
    if (read || write) begin
      writes = instruction[13:12] == 2'b01 || instruction[19:15] != Zero;
      access = '{read: read, write: write && writes && legal, address: address};
    end
  end

  always_comb begin
    {legal, value} = '0;
    if (write) {legal, value} = {permitted_q && (exists_q || bank_exists), value_q | bank_value};
  end

  always_comb begin : combine
    word_t operand;
    {operand, write_value, write_names_seip} = '0;
    if (write) begin
      operand          = instruction[14] ? 64'(instruction[19:15]) : rs1;
      write_value      = !instruction[13] ? operand : instruction[12] ? value & ~operand : value | operand;
      write_names_seip = !instruction[13] || operand[9];
    end
  end

  always_ff @(posedge clk)
    if (read) begin : read_own
      automatic logic fp = decode_mode.fp_enabled, vector = decode_mode.vector_enabled;
      permitted_q <= privilege >= address[9:8] && !(writes && address[11:10] == 2'b11);
      case (address)
        CSR_FFLAGS:  {exists_q, value_q} <= {fp, 64'(fflags_q)};
        CSR_FRM:     {exists_q, value_q} <= {fp, 64'(frm_q)};
        CSR_FCSR:    {exists_q, value_q} <= {fp, 64'({frm_q, fflags_q})};
        CSR_VSTART:  {exists_q, value_q} <= {vector, 64'(vector_csrs.vstart)};
        CSR_VXSAT:   {exists_q, value_q} <= {vector, 64'(vector_csrs.vxsat)};
        CSR_VXRM:    {exists_q, value_q} <= {vector, 64'(vector_csrs.vxrm)};
        CSR_VCSR:    {exists_q, value_q} <= {vector, 64'({vector_csrs.vxrm, vector_csrs.vxsat})};
        CSR_VL:      {exists_q, value_q} <= {vector, 64'(vector_csrs.vl)};
        CSR_VTYPE:   {exists_q, value_q} <= {vector, vector_csrs.vill, 63'(vector_csrs.vtype)};
        CSR_VLENB:   {exists_q, value_q} <= {vector, 64'(Vlen) >> 3};
        CSR_SATP:    {exists_q, value_q} <= {privilege == MACHINE || !status.tvm, paging_q, 3'd0, asid_q, root};
        CSR_MISA:    {exists_q, value_q} <= {1'b1, Misa};
        CSR_MIMPID:  {exists_q, value_q} <= {1'b1, Mimpid};
        CSR_MHARTID: {exists_q, value_q} <= {1'b1, 64'(hart_id)};
        CSR_MENVCFG, CSR_SENVCFG: {exists_q, value_q} <= {1'b1, 64'(fiom_q[address[9]])};
        CSR_MVENDORID, CSR_MARCHID, CSR_MCONFIGPTR, CSR_TSELECT, CSR_TDATA1, CSR_TDATA2:
                     {exists_q, value_q} <= {1'b1, 64'd0};
        default:     {exists_q, value_q} <= '0;
      endcase
    end

  always_ff @(posedge clk) begin
    fflags_q <= fflags_q | fp_flags;
    if (access.write)
      case (address)
        CSR_FFLAGS: fflags_q <= write_value[4:0];
        CSR_FRM:    frm_q <= write_value[2:0];
        CSR_FCSR:   {frm_q, fflags_q} <= write_value[7:0];
        CSR_SATP:   if (write_value[62:60] == '0) {paging_q, asid_q, root} <= {write_value[63], write_value[59:0]};
        CSR_MENVCFG, CSR_SENVCFG: fiom_q[address[9]] <= write_value[0];
        default: ;
      endcase
    if (rst) {fflags_q, frm_q, paging_q, asid_q, root, fiom_q} <= '0;
  end

  always_comb begin
    {float_written, vector_write} = '0;
    if (access.write) begin
      float_written = address inside {CSR_FFLAGS, CSR_FRM, CSR_FCSR};
      vector_write  = '{write_vstart: address == CSR_VSTART, write_vxrm: address inside {CSR_VXRM, CSR_VCSR},
                        write_vxsat: address inside {CSR_VXSAT, CSR_VCSR}, vstart: write_value[11:0] & 12'(Vlen - 1),
                        vxrm: address == CSR_VCSR ? write_value[2:1] : write_value[1:0], vxsat: write_value[0]};
    end
  end

  // ---- Modes ----

  function automatic address_mode_t mode_of(privilege_e effective);
    return '{space: effective == MACHINE ? (pmp_locked ? SPACE_MACHINE : SPACE_DIRECT)
                                         : paging_q ? SPACE_PAGED : SPACE_BARE,
             user: effective == USER, sum: status.sum, mxr: status.mxr, asid: asid_q};
  endfunction

  assign fetch_direct = privilege == MACHINE && !pmp_locked;

  // A mode changes only with a restart, and no instruction needs the new one before this has caught up.
  always_ff @(posedge clk)
    if (restarted) begin
      fetch_mode  <= mode_of(privilege);
      data_mode   <= mode_of(status.mprv && !halted ? status.mpp : privilege);
      decode_mode <= '{privilege: privilege, fp_enabled: status.fs != StateOff, vector_enabled: status.vs != StateOff,
                       tsr: status.tsr, tw: status.tw, tvm: status.tvm, frm: frm_q};
    end
endmodule
