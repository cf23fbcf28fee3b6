// Performs MEM's load, store or atomic on the data cache, and lends the cache's port to the page walker.
//
// An aligned access to RAM whose page EX found in the TLB goes straight to the cache. Any other is
// first translated here, and that is where faults are found. One that crosses a word becomes two; if
// it also crosses a page, both pages are checked before either is touched. An atomic is a full fence:
// it waits here for the vector unit, and in the cache for scalar accesses.
module load_store_unit
  import config_pkg::*;
  import system_pkg::*;
  import isa_pkg::*;
  import core_pkg::*;
  import alu_pkg::*;
(
  input  logic          clk,

  input  logic          load,             // From EX.
  input  slot_uops_t    in_uops,
  input  word_t         in_address,
  input  logic          in_located,
  input  paddr_t        in_physical,

  input  logic          valid,            // From MEM.
  input  word_t         store_data,
  output verdict_t      verdict,
  output word_t         result,           // For a trap, the address.

  output logic          translate_valid,
  output word_t         translate_address,
  input  logic          translate_done,
  input  translation_t  translation,

  input  logic          walk_valid,
  input  paddr_t        walk_address,

  input  logic          vector_idle,
  output paddr_t        scalar_address,   // Of the part to access now.
  output logic          scalar_write,
  input  logic          scalar_conflict,  // An older vector access may overlap.

  output logic          access_valid,
  output access_t       access,
  input  logic          access_done,
  input  access_reply_t access_reply
);
  typedef enum logic [1:0] {TRANSLATE_LOW, TRANSLATE_HIGH, ACCESS_LOW, ACCESS_HIGH} phase_e;

  phase_e      phase_q;
  memory_op_e  op_q;
  load_tag_t   tag_q;
  logic [15:0] mask_q;  // Over this word and the next.
  logic [7:0]  pc_hash_q;
  word_t       low_word_q;
  page_t       high_page_q;
  logic        device_q, atomic_q, misaligned_q, offered_q;

  logic crosses_word, accessing, refused_at_once, offering;

  assign crosses_word    = mask_q[8];
  assign accessing       = phase_q >= ACCESS_LOW;
  assign offering        = valid && accessing && (offered_q || (!scalar_conflict && (vector_idle || !atomic_q)));
  assign access_valid    = offering || walk_valid;
  assign refused_at_once = (atomic_q && misaligned_q) || op_q inside {MEM_PREFETCH_READ, MEM_PREFETCH_WRITE};
  assign translate_valid = valid && !accessing && !refused_at_once;

  always_comb begin
    access = 'x;
    if (access_valid) begin
      access = '{op: op_q, device: device_q, blocking: device_q || crosses_word, address: scalar_address,
                 mask: phase_q == ACCESS_HIGH ? mask_q[15:8] : mask_q[7:0],
                 data: rotate_right(store_data, {3'd0 - tag_q.offset, 3'd0}), tag: tag_q, pc_hash: pc_hash_q};
      if (walk_valid)
        {access.op, access.device, access.blocking, access.address, access.mask} =
          {MEM_LOAD, 2'b01, walk_address, 8'hff};
    end
  end

  function automatic word_t byte_lanes(logic [7:0] bytes);
    word_t lanes;
    for (int i = 0; i < 8; i++) lanes[8*i+:8] = {8{bytes[i]}};
    return lanes;
  endfunction

  always_comb begin : judge
    word_t loaded;
    {loaded, result, verdict} = '0;
    if (valid) begin
      result  = translate_address;
      verdict = '{done: 1'b0, trapped: 1'b0, cause: scalar_write ? STORE_ACCESS_FAULT : LOAD_ACCESS_FAULT,
                  deferred: 1'b0,
                  replayed: 1'b0, stall: stall_t'(offering ? CORE_STALL_MEMORY : CORE_STALL_VECTOR)};
      if (accessing) begin
        loaded = access_reply.data;
        if (phase_q == ACCESS_HIGH) loaded ^= (loaded ^ low_word_q) & byte_lanes(mask_q[7:0]);
        verdict.done     = offering && access_done && (!crosses_word || phase_q == ACCESS_HIGH);
        verdict.trapped  = device_q && access_reply.failed;
        verdict.deferred = access_reply.deferred;
        if (op_q != MEM_STORE && !verdict.trapped) begin
          result = loaded_value(tag_q, loaded);
          if (op_q == MEM_SC) result = 64'(access_reply.failed);
        end
      end else begin
        verdict.stall = stall_t'(CORE_STALL_TRANSLATION);
        if (refused_at_once) begin
          {verdict.done, verdict.trapped} = {1'b1, atomic_q};
          verdict.cause = scalar_write ? STORE_MISALIGNED : LOAD_MISALIGNED;
        end else if (translate_done) begin
          verdict.trapped = translation.fault || (!in_ram(64'(translation.address)) && (atomic_q || misaligned_q));
          verdict.done    = verdict.trapped;
          if (translation.fault) verdict.cause = translation.cause;
        end
      end
    end
  end

  localparam int unsigned Last = Issue - 1;

  always_ff @(posedge clk) begin
    offered_q <= offering && !access_done;
    if (load) begin : take
      automatic logic         first    = in_uops[0].control.kind == KIND_MEMORY;
      automatic control_t     control  = first ? in_uops[0].control : in_uops[Last].control;
      automatic instruction_t bits     = first ? in_uops[0].bits : in_uops[Last].bits;
      automatic logic         prefetch = control.memory_op inside {MEM_PREFETCH_READ, MEM_PREFETCH_WRITE};
      automatic logic [3:0]   bytes    = prefetch ? 4'd1 : 4'd1 << bits[13:12];
      automatic logic         aligned  = (in_address[2:0] & 3'(bytes - 4'd1)) == '0;
      phase_q           <= in_located && aligned ? ACCESS_LOW : TRANSLATE_LOW;
      op_q              <= control.memory_op;
      tag_q             <= '{to_fp: control.writes_f, rd: bits[11:7], funct3: bits[14:12], offset: in_address[2:0]};
      mask_q            <= (~(16'hffff << bytes)) << in_address[2:0];
      pc_hash_q         <= first ? in_uops[0].pc[8:1] : in_uops[Last].pc[8:1];
      translate_address <= in_address;
      scalar_address    <= in_physical;
      scalar_write      <= !prefetch && control.memory_op != MEM_LOAD && control.memory_op != MEM_LR;
      device_q          <= 1'b0;
      atomic_q          <= bits[6:0] == OPCODE_AMO;
      misaligned_q      <= !aligned;
    end else if (translate_valid && translate_done) begin
      high_page_q <= translation.address[PaddrBits-1:12];
      phase_q     <= ACCESS_LOW;
      if (phase_q == TRANSLATE_LOW) begin
        scalar_address <= translation.address;
        device_q       <= !in_ram(64'(translation.address));
        if (crosses_word && &translate_address[11:3]) begin
          phase_q           <= TRANSLATE_HIGH;
          translate_address <= {translate_address[63:12] + 52'd1, 12'd0};
        end
      end
    end else if (offering && access_done) begin
      phase_q        <= ACCESS_HIGH;
      low_word_q     <= access_reply.data;
      scalar_address <= {high_page_q, scalar_address[11:3] + 9'd1, 3'd0};
    end
  end
endmodule
