// Performs MEM's load, store or atomic on the data cache, and lends the cache's port to the page walker.
//
// An aligned access to RAM whose page EX found in the TLB goes straight to the cache. Any other is
// first translated here, and that is where faults are found. One that crosses a word becomes two; if
// it also crosses a page, both pages are checked before either is touched.
module load_store_unit
  import config_pkg::*;
  import system_pkg::*;
  import isa_pkg::*;
  import core_pkg::*;
  import alu_pkg::*;
(
  input  logic          clk,

  input  logic          load,             // From EX.
  input  word_t         in_address,
  input  logic          in_located,
  input  paddr_t        in_physical,

  input  logic          valid,            // From MEM.
  input  memory_op_e    op,
  input  instruction_t  instruction,
  input  logic          to_float,
  input  logic [7:0]    pc_hash,
  input  word_t         store_data,
  output verdict_t      verdict,
  output word_t         result,           // For a trap, the address.

  output logic          translate_valid,
  output word_t         translate_address,
  input  logic          translate_done,
  input  translation_t  translation,

  input  logic          walk_valid,
  input  paddr_t        walk_address,

  input  logic          earlier_done,     // Every older access of this hart has been performed.
  output logic          drain_request,
  output paddr_t        scalar_address,
  output logic          scalar_write,
  input  logic          scalar_conflict,  // An older vector access may overlap.

  output logic          access_valid,
  output access_t       access,
  input  logic          access_done,
  input  access_reply_t access_reply
);
  typedef enum logic [1:0] {TRANSLATE_LOW, TRANSLATE_HIGH, ACCESS_LOW, ACCESS_HIGH} phase_e;

  phase_e phase_q;
  word_t  address_q, low_word_q;
  paddr_t physical_q;   // Of the part to access now.
  page_t  high_page_q;
  logic   device_q, offered_q;

  logic [1:0]  size;
  logic [15:0] mask;    // Over this word and the next.
  logic        atomic, crosses_word, accessing, held_back, offering;

  assign size         = size_of(op, instruction[13:12]);
  assign mask         = (~(16'hffff << (4'd1 << size))) << address_q[2:0];
  assign crosses_word = mask[8];
  assign atomic       = instruction[6:0] == OPCODE_AMO;
  assign accessing    = phase_q >= ACCESS_LOW;

  assign drain_request  = valid && atomic && instruction[25];  // A release.
  assign scalar_address = physical_q;
  assign scalar_write   = writes_memory(op);
  assign held_back      = !offered_q && (scalar_conflict || (drain_request && !earlier_done));
  assign offering       = valid && accessing && !held_back;
  assign access_valid   = offering || walk_valid;

  load_tag_t tag;
  assign tag = '{to_fp: to_float, rd: instruction[11:7], funct3: instruction[14:12], offset: address_q[2:0]};

  always_comb begin
    access = '{op: op, device: device_q, blocking: device_q || crosses_word, address: physical_q,
               mask: phase_q == ACCESS_HIGH ? mask[15:8] : mask[7:0],
               data: rotate_right(store_data, {3'd0 - address_q[2:0], 3'd0}), tag: tag, pc_hash: pc_hash};
    if (walk_valid) {access.op, access.device, access.blocking, access.address, access.mask} =
                    {MEM_LOAD, 1'b0, 1'b1, walk_address, 8'hff};
  end

  // ---- The slow way in ----

  logic    misaligned, refused_at_once, outside_ram;
  intent_e intent;

  assign misaligned        = !is_aligned(address_q[2:0], size);
  assign refused_at_once   = (atomic && misaligned) || is_prefetch(op);
  assign translate_valid   = valid && !accessing && !refused_at_once;
  assign translate_address = {address_q[63:3], phase_q == TRANSLATE_HIGH ? 3'd0 : address_q[2:0]};
  assign outside_ram       = !in_ram(64'(translation.address));
  assign intent            = scalar_write ? INTENT_WRITE : INTENT_READ;

  function automatic word_t byte_lanes(logic [7:0] bytes);
    word_t lanes;
    for (int i = 0; i < 8; i++) lanes[8*i+:8] = {8{bytes[i]}};
    return lanes;
  endfunction

  always_comb begin : judge
    word_t loaded;
    loaded  = access_reply.data;
    result  = translate_address;
    verdict = '{done: 1'b0, trapped: 1'b0, cause: access_fault(intent), deferred: 1'b0, replayed: 1'b0,
                stall: stall_t'(CORE_STALL_MEMORY)};
    if (valid && accessing) begin
      if (phase_q == ACCESS_HIGH) loaded = low_word_q & byte_lanes(mask[7:0]) | loaded & ~byte_lanes(mask[7:0]);
      verdict.done     = !held_back && access_done && (!crosses_word || phase_q == ACCESS_HIGH);
      verdict.trapped  = device_q && access_reply.failed;
      verdict.deferred = access_reply.deferred;
      if (held_back)        verdict.stall = stall_t'(scalar_conflict ? CORE_STALL_VECTOR : CORE_STALL_DRAIN);
      if (!verdict.trapped) result = op == MEM_SC ? 64'(access_reply.failed) : loaded_value(tag, loaded);
    end else if (valid && refused_at_once) begin
      {verdict.done, verdict.trapped} = {1'b1, atomic};
      verdict.cause = scalar_write ? STORE_MISALIGNED : LOAD_MISALIGNED;
    end else if (valid && translate_done) begin
      verdict.trapped = translation.fault || (outside_ram && (atomic || misaligned));
      verdict.done    = verdict.trapped;
      if (translation.fault) verdict.cause = translation.cause;
    end else verdict.stall = stall_t'(CORE_STALL_TRANSLATION);
  end

  always_ff @(posedge clk) begin
    offered_q <= offering && !access_done;
    if (load) begin
      phase_q    <= in_located ? ACCESS_LOW : TRANSLATE_LOW;
      address_q  <= in_address;
      physical_q <= in_physical;
      device_q   <= 1'b0;
    end else if (translate_valid && translate_done) begin
      high_page_q <= translation.address[PaddrBits-1:12];
      phase_q     <= ACCESS_LOW;
      if (phase_q == TRANSLATE_LOW) begin
        physical_q <= translation.address;
        device_q   <= outside_ram;
        if (crosses_word && &address_q[11:3]) {phase_q, address_q[63:3]} <= {TRANSLATE_HIGH, address_q[63:3] + 61'd1};
      end
    end else if (offering && access_done) begin
      phase_q    <= ACCESS_HIGH;
      low_word_q <= access_reply.data;
      physical_q <= {high_page_q, physical_q[11:3] + 9'd1, 3'd0};
    end
  end
endmodule
