// The types that cross between a core and its caches, its vector unit and the devices.
//
// The core talks to the data cache and the vector unit from its MEM stage, where instructions
// commit. It raises `*_valid` only for an instruction that nothing older can cancel, and holds the
// request until `*_done`, which may depend on the request combinationally.
package system_pkg;
  import config_pkg::*;

  localparam int unsigned PaddrBits     = 32;
  localparam int unsigned FetchRowBytes = 32;
  localparam int unsigned RowBytes      = Lanes > 0 ? 8 * Lanes : 8;  // One word from each vector lane.

  typedef logic [63:0]                word_t;
  typedef logic [PaddrBits-1:0]       paddr_t;
  typedef logic [3:0]                 hart_id_t;
  typedef logic [4:0]                 fp_flags_t;
  typedef logic [8*FetchRowBytes-1:0] fetch_row_t;
  typedef logic [8*RowBytes-1:0]      row_t;
  typedef logic [RowBytes-1:0]        row_mask_t;

  // ---- Core and data cache ----

  typedef enum logic [3:0] {
    MEM_LOAD, MEM_STORE, MEM_LR, MEM_SC, MEM_PREFETCH_READ, MEM_PREFETCH_WRITE,
    MEM_SWAP, MEM_ADD, MEM_XOR, MEM_AND, MEM_OR, MEM_MIN, MEM_MAX, MEM_MINU, MEM_MAXU
  } memory_op_e;

  // How to finish a load whose word arrives after it has committed. The cache only carries it.
  typedef struct packed {
    logic       to_fp;
    logic [4:0] rd;
    logic [2:0] funct3;
    logic [2:0] offset;
  } load_tag_t;

  // An access to some bytes of one aligned 64-bit word; the core splits those that cross words.
  // Data in both directions sits in its own byte lanes. An atomic has 4 or 8 bytes in its mask.
  typedef struct packed {
    memory_op_e op;
    logic       device;    // Outside RAM: an uncached load or store.
    logic       blocking;  // A load that must not be deferred.
    paddr_t     address;   // Of the first byte.
    logic [7:0] mask;
    word_t      data;
    load_tag_t  tag;
    logic [7:0] pc_hash;   // Tells the stride prefetcher one instruction from another.
  } access_t;

  // Meaningful in the cycle of `access_done`.
  typedef struct packed {
    logic  deferred;  // A load missed: its word will come on the `late_load` channel.
    logic  failed;    // A store-conditional did not store, or a device refused a load.
    word_t data;      // The whole word; for an atomic, its old value.
  } access_reply_t;

  typedef struct packed {
    load_tag_t tag;
    word_t     data;
  } late_load_t;

  // ---- Core and vector unit ----

  typedef enum logic [3:0] {
    FETCH_ACCESS_FAULT = 1, ILLEGAL_INSTRUCTION = 2, BREAKPOINT = 3,
    LOAD_MISALIGNED = 4, LOAD_ACCESS_FAULT = 5, STORE_MISALIGNED = 6, STORE_ACCESS_FAULT = 7,
    USER_ECALL = 8, SUPERVISOR_ECALL = 9, MACHINE_ECALL = 11,
    FETCH_PAGE_FAULT = 12, LOAD_PAGE_FAULT = 13, STORE_PAGE_FAULT = 15
  } exception_e;

  // An instruction of the OP-V opcode, or a vector load or store, with its scalar operands.
  typedef struct packed {
    logic [31:0] instruction;
    word_t       rs1;         // The `f` register, as stored, for OPFVF.
    word_t       rs2;         // For vsetvl and strided accesses.
    logic [2:0]  frm;
    logic        fp_enabled;  // mstatus.FS is not Off.
  } vector_offer_t;

  // Meaningful in the cycle of `offer_done`.
  typedef struct packed {
    logic       trapped;
    exception_e cause;
    word_t      value;  // The new vl for vset*; the address for a trap other than an illegal instruction.
  } vector_reply_t;

  // The result of vmv.x.s, vfmv.f.s (NaN-boxed), vcpop.m or vfirst.m, some time after it commits.
  typedef struct packed {
    logic       to_fp;
    logic [4:0] rd;
    word_t      value;
  } late_result_t;

  // The answer for one 4 KiB page, PMP included. For the vector unit, only RAM is accessible.
  typedef struct packed {
    logic       fault;
    exception_e cause;
    paddr_t     address;
  } translation_t;

  typedef struct packed {
    logic        vill;
    logic [7:0]  vtype;
    logic [11:0] vl;
    logic [11:0] vstart;
    logic [1:0]  vxrm;
    logic        vxsat;
  } vector_csrs_t;

  // A CSR instruction's write. The core makes it only while the vector unit is idle.
  typedef struct packed {
    logic        write_vstart;
    logic        write_vxrm;
    logic        write_vxsat;
    logic [11:0] vstart;
    logic [1:0]  vxrm;
    logic        vxsat;
  } vector_csr_write_t;

  // ---- Hart and platform ----

  typedef struct packed {
    logic machine_external;
    logic supervisor_external;
    logic machine_timer;
    logic machine_software;
  } interrupts_t;

  // `slti x0, rs1, code` is a hint that the ISA leaves to custom use. It tells the testbench where
  // timed regions begin (code 1) and end (code 2), with the address of the region's name in rs1.
  typedef struct packed {
    logic       valid;  // For one cycle.
    logic [3:0] code;
    paddr_t     value;
  } marker_t;

  // The debug module steers a hart with these. `halt` is a level; the other flags are pulses, which
  // count only while the hart is halted. Data passes through the hart's dscratch0.
  typedef struct packed {
    logic        halt;
    logic        resume;
    logic        execute;      // Run `instruction`. Wait for `executed` before the next one.
    logic        write_data;
    logic [31:0] instruction;
    word_t       data;
  } debug_control_t;

  typedef struct packed {
    logic  halted;
    logic  executed;  // A pulse.
    logic  faulted;   // With `executed`: the instruction raised an exception, and changed nothing.
    word_t data;
  } debug_status_t;

  // An access to some bytes of one aligned word of a device, valid/ready. Every request gets one
  // reply, in order, which is never stalled.
  typedef struct packed {
    logic       write;
    paddr_t     address;  // Of the first byte.
    logic [7:0] mask;
    word_t      data;
  } device_request_t;

  typedef struct packed {
    logic  error;
    word_t data;
  } device_reply_t;

  function automatic logic in_region(word_t address, word_t base, word_t bytes);
    return (address & ~(bytes - 1)) == base;
  endfunction
endpackage
