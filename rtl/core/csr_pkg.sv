// The control and status registers: their addresses, their layouts, and what a write can change.
//
// Choices that the privileged specification leaves open:
// - misa, mhpmevent*, tselect, tdata1 and tdata2 ignore writes. There are no triggers.
// - A write of 2 to MPP, or of an unsupported mode to satp, leaves that field or register as it was.
// - mcause and scause keep the interrupt bit and four bits of code; satp keeps all ASID and PPN bits.
// - pmpaddr0 to 15 keep 32 bits, and the rest read as zero. With a 4 KiB grain, a write of NA4 selects
//   NAPOT. A write of W without R clears W.
// - mtval holds the instruction for an illegal one, and the PC for ebreak.
// - FS becomes dirty when an `f` register or an FP CSR is written or a flag is raised; VS, with any
//   legal vector instruction or a write to a vector CSR.
// - wfi is illegal in user mode, and in supervisor mode under TW.
package csr_pkg;
  import config_pkg::*;
  import system_pkg::*;

  typedef enum logic [1:0] {USER = 2'd0, SUPERVISOR = 2'd1, MACHINE = 2'd3} privilege_e;

  typedef enum logic [11:0] {
    CSR_FFLAGS = 12'h001, CSR_FRM = 12'h002, CSR_FCSR = 12'h003,
    CSR_VSTART = 12'h008, CSR_VXSAT = 12'h009, CSR_VXRM = 12'h00a, CSR_VCSR = 12'h00f,
    CSR_VL = 12'hc20, CSR_VTYPE = 12'hc21, CSR_VLENB = 12'hc22,

    CSR_SSTATUS = 12'h100, CSR_SIE = 12'h104, CSR_STVEC = 12'h105, CSR_SCOUNTEREN = 12'h106,
    CSR_SENVCFG = 12'h10a, CSR_SSCRATCH = 12'h140, CSR_SEPC = 12'h141, CSR_SCAUSE = 12'h142,
    CSR_STVAL = 12'h143, CSR_SIP = 12'h144, CSR_SATP = 12'h180,

    CSR_MSTATUS = 12'h300, CSR_MISA = 12'h301, CSR_MEDELEG = 12'h302, CSR_MIDELEG = 12'h303,
    CSR_MIE = 12'h304, CSR_MTVEC = 12'h305, CSR_MCOUNTEREN = 12'h306, CSR_MENVCFG = 12'h30a,
    CSR_MSCRATCH = 12'h340, CSR_MEPC = 12'h341, CSR_MCAUSE = 12'h342, CSR_MTVAL = 12'h343, CSR_MIP = 12'h344,
    CSR_TSELECT = 12'h7a0, CSR_TDATA1 = 12'h7a1, CSR_TDATA2 = 12'h7a2,
    CSR_MVENDORID = 12'hf11, CSR_MARCHID = 12'hf12, CSR_MIMPID = 12'hf13, CSR_MHARTID = 12'hf14,
    CSR_MCONFIGPTR = 12'hf15,
    CSR_DCSR = 12'h7b0, CSR_DPC = 12'h7b1, CSR_DSCRATCH0 = 12'h7b2,

    // Each of these begins a numbered block.
    CSR_MCOUNTINHIBIT = 12'h320, CSR_PMPCFG0 = 12'h3a0, CSR_PMPADDR0 = 12'h3b0,
    CSR_MCYCLE = 12'hb00, CSR_CYCLE = 12'hc00
  } csr_e;

  typedef logic [11:0] csr_address_t;

  // A CSR instruction reads in one cycle, and may write in the next.
  typedef struct packed {
    logic         read;
    logic         write;
    csr_address_t address;
  } csr_access_t;

  // The low 23 bits of mstatus; those above are constant or derived.
  typedef struct packed {
    logic       tsr, tw, tvm, mxr, sum, mprv;
    logic [1:0] xs, fs;
    privilege_e mpp;
    logic [1:0] vs;
    logic       spp, mpie, ube, spie, reserved4, mie, reserved2, sie, reserved0;
  } status_t;

  localparam logic [1:0]  StateOff = 2'd0, StateDirty = 2'd3;
  localparam logic [22:0] VectorStateBits = Lanes > 0 ? 23'h000600 : '0;
  localparam logic [22:0] MstatusWritable = 23'h7e79aa | VectorStateBits;
  localparam logic [22:0] SstatusWritable = 23'h0c6122 | VectorStateBits;
  localparam word_t       SstatusReadable = 64'h8000_0003_000d_e762;
  localparam logic [15:0] MedelegWritable = 16'hb3ff;
  localparam logic [11:0] SupervisorInterrupts = 12'h222, AllInterrupts = 12'haaa;
  localparam word_t       Misa   = 64'h8000_0000_0014_112d | (Lanes > 0 ? 64'h20_0000 : '0);  // IMAFDCSU, V
  localparam word_t       Mimpid = 64'("Flynn");

  localparam int unsigned PmpEntries = 16;

  // mhpmcounter3 to 14 count the causes of cycles, in the order of config/counters/core.cmake. 15 to
  // 18 count branches predicted rightly and wrongly, then jumps. The rest read as zero. mhpmevent<n>
  // reads n for those that count. mcountinhibit has a bit for each, and mcounteren has all 32.
  localparam int unsigned FirstCauseCounter = 3, CauseCounters = CORE_SLEEP + 1;
  localparam int unsigned FirstFlowCounter = FirstCauseCounter + CauseCounters, FlowCounters = 4;
  localparam logic [31:0] CountinhibitWritable = (32'd1 << FirstFlowCounter + FlowCounters) - 32'd3;

  // What decides whether an instruction is legal. A change flushes the pipeline.
  typedef struct packed {
    privilege_e privilege;
    logic       fp_enabled, vector_enabled, tsr, tw, tvm;
    logic [2:0] frm;
  } decode_mode_t;

  typedef enum logic [1:0] {
    SPACE_DIRECT,   // Machine mode with no locked PMP entry: nothing to look up.
    SPACE_MACHINE,  // Physical addresses, under the locked PMP entries.
    SPACE_BARE,     // Physical addresses, under all of the PMP.
    SPACE_PAGED
  } space_e;

  // What decides how an address translates. A change flushes the pipeline.
  typedef struct packed {
    space_e      space;
    logic        user, sum, mxr;
    logic [15:0] asid;
  } address_mode_t;

  typedef struct packed {
    logic       is_interrupt;
    logic [3:0] code;
  } cause_t;

  function automatic word_t cause_word(cause_t cause);
    return {cause.is_interrupt, 59'd0, cause.code};
  endfunction
endpackage
