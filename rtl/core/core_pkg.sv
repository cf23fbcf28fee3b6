// What the core's stages pass to each other.
//
// Wide structs keep their 64-bit fields last, on word boundaries, where the simulator reaches them
// without shifting.
package core_pkg;
  import config_pkg::*;
  import system_pkg::*;
  import isa_pkg::*;

  typedef logic [Issue-1:0] slots_t;  // One bit for each instruction of a stage; bit 0 is the older.

  // What a cycle is charged to: one of the first counters of config/counters/core.cmake.
  typedef logic [3:0] stall_t;

  // ---- Prediction ----

  localparam int unsigned HistoryBits = 12;
  localparam int unsigned StackBits   = 3;

  typedef enum logic [2:0] {FLOW_NONE, FLOW_BRANCH, FLOW_JUMP, FLOW_INDIRECT, FLOW_RETURN} flow_e;

  // The predictor's speculative state.
  typedef struct packed {
    logic [StackBits-1:0]   stack_top;
    logic [HistoryBits-1:0] history;
  } checkpoint_t;

  // The guess about the branch or jump, if any, that ends a fetch group.
  typedef struct packed {
    flow_e       flow;
    logic        call;
    logic        taken;
    checkpoint_t checkpoint;  // From before the branch or jump.
  } prediction_t;

  function automatic checkpoint_t checkpoint_after(prediction_t guess, logic taken);
    checkpoint_t next = guess.checkpoint;
    if (guess.flow == FLOW_BRANCH) next.history = {next.history[HistoryBits-2:0], taken};
    next.stack_top += StackBits'(guess.call) - StackBits'(guess.flow == FLOW_RETURN);
    return next;
  endfunction

  // Where a branch or jump really went.
  typedef struct packed {
    logic  mispredicted;
    logic  taken;
    word_t next_pc;
  } outcome_t;

  // A committed branch or jump, for the predictor to learn from.
  typedef struct packed {
    logic        backward;
    logic [11:0] key;  // Bits 12:1 of the address of its last parcel.
    prediction_t guess;
    outcome_t    outcome;
  } resolution_t;

  // Sends fetch elsewhere. A restart first waits a cycle for a new privilege or address space.
  typedef struct packed {
    logic        restart;
    checkpoint_t checkpoint;
    word_t       target;
  } redirect_t;

  // ---- IF to ID ----

  typedef enum logic [1:0] {FETCHED, FETCH_UNMAPPED, FETCH_FORBIDDEN, FETCH_TLB_MISS} fetch_status_e;

  // Whole instructions in up to four parcels, of which only the last may be a branch or jump.
  typedef struct packed {
    fetch_status_e status;
    logic          second_half;  // The status is about pc + 2.
    logic [2:0]    parcel_count;
    prediction_t   prediction;
    word_t         next_pc;
    word_t         parcels;
    word_t         pc;
  } fetch_group_t;

  typedef struct packed {
    fetch_status_e status;
    logic          second_half;
    prediction_t   prediction;
    instruction_t  bits;         // As fetched; a compressed instruction fills only the low half.
    word_t         next_pc;      // Of its group.
    word_t         pc;
  } fetched_t;

  // ---- ID onwards ----

  // The first four run in the ALUs of EX or MEM. From KIND_MEMORY on, an instruction is handed to a
  // unit as it commits.
  typedef enum logic [3:0] {
    KIND_ALU, KIND_BRANCH, KIND_JAL, KIND_JALR, KIND_MULTIPLY,
    KIND_MEMORY, KIND_DIVIDE, KIND_FPU, KIND_VECTOR, KIND_CUSTOM, KIND_SYSTEM
  } kind_e;

  // Of each of these, a pair of instructions has only one to share.
  typedef struct packed {
    logic unit;
    logic multiplier;
    logic flow;  // The logic that resolves a branch or jump.
  } needs_t;

  typedef enum logic [5:0] {
    ALU_ADD, ALU_SH1ADD, ALU_SH2ADD, ALU_SH3ADD, ALU_SUB,
    ALU_AND, ALU_OR, ALU_XOR, ALU_ANDN, ALU_ORN, ALU_XNOR,
    ALU_SLL, ALU_SRL, ALU_SRA, ALU_ROL, ALU_ROR, ALU_BEXT,
    ALU_SLT, ALU_SLTU, ALU_MIN, ALU_MINU, ALU_MAX, ALU_MAXU,
    ALU_BCLR, ALU_BSET, ALU_BINV, ALU_CZERO_EQZ, ALU_CZERO_NEZ,
    ALU_CLZ, ALU_CTZ, ALU_CPOP, ALU_SEXT_B, ALU_SEXT_H, ALU_ZEXT_H, ALU_ORC_B, ALU_REV8,
    ALU_NONE
  } alu_op_e;

  typedef enum logic [3:0] {
    SYSTEM_ILLEGAL, SYSTEM_CSR, SYSTEM_FENCE, SYSTEM_FENCE_I, SYSTEM_SFENCE, SYSTEM_ECALL, SYSTEM_EBREAK,
    SYSTEM_MRET, SYSTEM_SRET, SYSTEM_WFI, SYSTEM_MARKER,
    SYSTEM_FETCH_UNMAPPED, SYSTEM_FETCH_FORBIDDEN, SYSTEM_FETCH_WALK
  } system_op_e;

  typedef struct packed {
    system_op_e system_op;
    memory_op_e memory_op;
    logic       writes_f;       // The register numbers of `f` operands stay in the instruction.
    logic [2:0] reads_f;        // rs3, rs2, rs1
    logic       a_is_pc;
    logic       b_is_immediate;
    logic       unsigned_word;  // Zba: zero-extend the low half of a.
    logic       word;           // Sign-extend a 32-bit result.
    alu_op_e    alu_op;
    needs_t     needs;
    kind_e      kind;
    reg_t       rs1, rs2, rd;   // Integer registers, or zero for none.
  } control_t;

  typedef struct packed {
    parcel_t      first_parcel;  // As fetched.
    prediction_t  prediction;
    control_t     control;
    instruction_t bits;          // Expanded to 32 bits.
    immediate_t   immediate;
    word_t        pc;
  } uop_t;

  function automatic word_t following_pc(word_t pc, parcel_t first_parcel);
    return pc + (is_compressed(first_parcel) ? 64'd2 : 64'd4);
  endfunction

  function automatic instruction_t as_fetched(instruction_t expanded, parcel_t first_parcel);
    return is_compressed(first_parcel) ? 32'(first_parcel) : expanded;
  endfunction

  // Arrays that cross ports. Verilator copies an array at each port unless both sides name one type.
  typedef word_t    slot_words_t [Issue];
  typedef reg_t     slot_registers_t [Issue];
  typedef fetched_t slot_fetched_t [Issue];
  typedef uop_t     slot_uops_t [Issue];

  // The most ports that a register file has.
  localparam int unsigned WritePorts = 3, ReadPorts = 4;

  typedef word_t write_words_t [WritePorts];
  typedef reg_t  write_registers_t [WritePorts];
  typedef word_t read_words_t [ReadPorts];
  typedef reg_t  read_registers_t [ReadPorts];

  // A unit's answer to the instruction that MEM offers it. The rest counts only with `done`.
  typedef struct packed {
    logic       done;
    logic       trapped;
    exception_e cause;
    logic       deferred;  // The result will come later, behind the scoreboard.
    logic       replayed;  // It does not retire, and is fetched again.
    stall_t     stall;     // Why it is not done.
  } verdict_t;

  // ---- Translation ----

  typedef struct packed {
    logic         miss;
    translation_t translation;
  } lookup_t;

  typedef enum logic [1:0] {INTENT_READ, INTENT_WRITE, INTENT_FETCH} intent_e;

  typedef logic [PaddrBits-13:0] page_t;

  // What a page allows, once the walker has merged its page-table entry and the PMP.
  typedef struct packed {
    logic       table_unreadable;
    logic       global_page;
    logic       user;
    logic [2:0] paged;     // Execute, write, read, by the page table.
    logic [2:0] physical;  // The same, by the PMP and the address map.
    page_t      page;
  } mapping_t;

  function automatic exception_e access_fault(intent_e intent);
    return intent == INTENT_FETCH ? FETCH_ACCESS_FAULT
         : intent == INTENT_WRITE ? STORE_ACCESS_FAULT : LOAD_ACCESS_FAULT;
  endfunction

  function automatic exception_e page_fault(intent_e intent);
    return intent == INTENT_FETCH ? FETCH_PAGE_FAULT : intent == INTENT_WRITE ? STORE_PAGE_FAULT : LOAD_PAGE_FAULT;
  endfunction

  function automatic logic is_translation_fault(exception_e cause);
    return cause >= FETCH_PAGE_FAULT || cause inside {FETCH_ACCESS_FAULT, LOAD_ACCESS_FAULT, STORE_ACCESS_FAULT};
  endfunction

  // Every region is aligned to its size.
  function automatic logic in_ram(word_t address);
    return (address & ~(RamBytes - 1)) == RamBase;
  endfunction

  function automatic logic in_device(word_t address);
    return in_region(address, FinisherBase, FinisherBytes) || in_region(address, ClintBase, ClintBytes) ||
           in_region(address, PlicBase, PlicBytes) || in_region(address, UartBase, UartBytes) ||
           in_region(address, ExternalBase, ExternalBytes) ||
           (ArraySize > 0 && in_region(address, MatrixBase, MatrixBytes));
  endfunction
endpackage
