// The shape of the vector register file, and what the parts of the vector unit say to each other.
//
// The file is one array of bytes in the ISA's layout, cut into rows of one word from each lane.
// Every position in it, or in a register group, is a byte offset. Hazards are tracked by row.
package vector_pkg;
  import config_pkg::Vlen;
  import system_pkg::*;
  import lane_pkg::*;

  localparam int unsigned RowWords      = RowBytes / 8;
  localparam int unsigned RowBits       = 8 * RowBytes;
  localparam int unsigned RowShift      = $clog2(RowBytes);
  localparam int unsigned RegisterBytes = Vlen / 8;
  localparam int unsigned RegisterRows  = RegisterBytes / RowBytes;
  localparam int unsigned Rows          = 32 * RegisterRows;
  localparam int unsigned IndexBits     = $clog2(32 * RegisterBytes);
  localparam int unsigned PageBits      = 12;

  typedef logic [4:0]                    vreg_t;
  typedef logic [7:0]                    tag_t;      // Numbers instructions in program order, for lockstep.
  typedef logic [IndexBits-1:0]          index_t;    // A byte offset, or a number of elements.
  typedef logic [IndexBits-RowShift-1:0] row_index_t;
  typedef logic [RowShift-1:0]           column_t;   // A byte's place in its row.
  typedef logic [PaddrBits-RowShift-1:0] memory_row_t;
  typedef logic [PageBits-1:0]           page_offset_t;

  // v0, in chunks that each cover a row of 8-bit elements.
  typedef row_mask_t [Vlen/RowBytes-1:0] mask_register_t;

  typedef enum logic [2:0] {TO_LOAD, TO_STORE, TO_ADD, TO_MULTIPLY, TO_CROSS} sequencer_e;
  localparam int unsigned Units = 5;

  typedef enum logic [4:0] {
    CROSS_SLIDE_UP, CROSS_SLIDE1_UP, CROSS_SLIDE_DOWN, CROSS_SLIDE1_DOWN,
    CROSS_GATHER, CROSS_COMPRESS, CROSS_BROADCAST, CROSS_EXTRACT, CROSS_REDUCE, CROSS_REDUCE_IN_ORDER,
    CROSS_IOTA, CROSS_INDEX, CROSS_COUNT, CROSS_FIRST, CROSS_SET_BEFORE, CROSS_SET_INCLUDING, CROSS_SET_ONLY
  } cross_e;

  // An instruction that has committed, with all that it needs from the CSRs and scalar registers.
  typedef struct packed {
    tag_t       tag;
    sequencer_e unit;
    vreg_t      vd, vs1, vs2;  // A store's data is in vd.
    logic       reads_vd, reads_vs1, reads_vs2;
    logic       masked;        // v0 is read, to disable elements or as an operand.
    index_t     vl;
    width_e     width;         // Of the elements that it steps over: the widest ones.
    index_t     last;          // The last byte that it steps over.
    // The lanes.
    lane_op_t   op;
    logic       divides, writes_mask, mask_logic;
    // The cross-lane unit.
    cross_e     movement;
    logic       to_fp;
    index_t     source_last;   // The last byte of vs2 that may be read.
    index_t     distance;      // Of a slide, or of the element to broadcast, in bytes.
    // Gathers and memory accesses.
    width_e     index_width;
    logic [2:0] last_field;
    logic [1:0] group;         // Each field of a segment fills 2^this registers.
    word_t      scalar;        // In every element.
  } instruction_t;

  // Bytes within one physical page that a load or store moves, in order, already checked for faults.
  typedef struct packed {
    logic                          empty;      // Carries nothing but `closes`.
    logic                          closes;     // The last run of its instruction.
    logic                          continues;  // Goes on where the last run stopped, not at `position`.
    index_t                        position;   // In the register group.
    logic [PaddrBits-PageBits-1:0] page;
    page_offset_t                  first, last;
  } run_t;

  typedef struct packed {
    logic       valid;
    row_index_t row;
  } row_use_t;

  // Rows that an instruction has still to read, or to write. Its next step needs the first of them.
  typedef struct packed {
    logic       valid;
    logic       whole;  // It takes them in no set order, so its next step needs them all.
    row_index_t first, last;
  } span_t;

  // What the instruction in a sequencer has still to do to the register file.
  typedef struct packed {
    logic        masked;  // Read v0.
    span_t [2:0] reads;
    span_t       write;
  } claim_t;

  // Rows with a write on its way through a unit's pipeline.
  typedef row_use_t [MultiplyLatency:0] flights_t;

  // Why a sequencer may not take its next step.
  typedef struct packed {
    logic read;   // A row that it reads has not been written yet.
    logic write;  // The row that it writes has still to be read, or written, by an older instruction.
  } hazard_t;

  // What a sequencer did with the last cycle, for the counters and waveforms.
  typedef enum logic [2:0] {
    IS_IDLE, IS_STEPPING, WAITS_TO_READ, WAITS_TO_WRITE, WAITS_FOR_ADDRESS, WAITS_FOR_CACHE, WAITS_FOR_PIPE
  } activity_e;

  typedef struct packed {
    activity_e activity;
    logic      occupied;  // By an instruction, in the sequencer or the pipeline behind it.
    logic      done;      // The instruction `tag` ends in this cycle.
    tag_t      tag;
  } status_t;

  typedef struct packed {
    logic       valid;
    tag_t       tag;
    row_index_t row;
    row_t       mask;  // One enable for each bit.
    row_t       data;
  } row_write_t;

  // A move of one field of several segments at once; for any other move, `last_field` is zero.
  typedef struct packed {
    logic [2:0] last_field;
    width_e     width;
    column_t    column;  // In the register.
  } batch_t;

  // One step of a load or store. It may fetch a row from the source, and it may put bytes, from that
  // row and the one fetched before it, into a row of the destination.
  typedef struct packed {
    tag_t        tag;
    logic        fetches, ends_run, ends_instruction;
    row_index_t  register_row;
    memory_row_t memory_row;
    batch_t      batch;
    column_t     rotation;  // Takes a source row to the destination's alignment.
    row_mask_t   held;      // Bytes of the destination that come from the earlier row.
    row_mask_t   put;       // Bytes of the destination to write, if active.
    row_mask_t   active;    // Bytes of the register row that v0 enables.
  } move_t;

  // A pass of a reduction through the add pipes, which it borrows.
  typedef struct packed {
    logic      valid;
    lane_op_t  op;
    logic      upper;  // A narrow operand b is in the upper half of its row.
    row_mask_t active;
  } fold_t;

  // Arrays that cross ports have named types, which spares the simulator a copy at each port.
  localparam int unsigned ReadPorts = 7, WritePorts = 3;

  typedef claim_t     claims_t     [Units];
  typedef flights_t   pipelines_t  [Units];
  typedef hazard_t    hazards_t    [Units];
  typedef status_t    statuses_t   [Units];
  typedef run_t       runs_t       [2];
  typedef row_use_t   operands_t   [3];
  typedef row_use_t   read_ports_t [ReadPorts];
  typedef row_t       read_data_t  [ReadPorts];
  typedef row_write_t writes_t     [WritePorts];

  function automatic index_t base_of(vreg_t register);
    return index_t'(register) * index_t'(RegisterBytes);
  endfunction

  // The row that holds a byte of a register group.
  function automatic row_index_t row_of(vreg_t register, index_t offset);
    return row_index_t'(index_t'(base_of(register) + offset) >> RowShift);
  endfunction

  function automatic span_t span_of(logic valid, vreg_t register, index_t first, index_t last);
    return '{valid, 1'b0, row_of(register, first), row_of(register, last)};
  endfunction

  function automatic activity_e activity_of(logic busy, logic steps, hazard_t hazard, activity_e otherwise);
    if (!busy) return IS_IDLE;
    return steps ? IS_STEPPING : hazard.read ? WAITS_TO_READ : hazard.write ? WAITS_TO_WRITE : otherwise;
  endfunction
endpackage
