// IF: cuts a group of whole instructions from the instruction cache's row, and picks the next address.
//
// A group ends after four parcels, at the end of the row, or with a branch or jump. The target of a
// direct one is computed here, so a correct prediction costs nothing, even on first sight.
// An instruction that straddles two rows leaves its first half in `carry_q`.
//
// Timing: the cache is asked for `next_address` now, and answers in the next cycle. A request is made
// only when the queue will have room, so this stage never waits for the ones behind it.
module fetch_stage
  import config_pkg::*;
  import system_pkg::*;
  import isa_pkg::*;
  import core_pkg::*;
(
  input  logic         clk,
  input  predictor_e   predictor,
  input  logic         clearing,
  input  logic [7:0]   clear_index,
  input  logic         paused,
  input  logic         injected_valid,   // The debugger's instruction, while paused.
  input  instruction_t injected,

  input  logic         redirect_valid,
  input  redirect_t    redirect,

  input  logic         learn_valid,
  input  resolution_t  learn,

  input  logic         direct,           // Addresses in RAM need no translation.
  output logic         page_valid,
  output word_t        page_address,
  input  logic         page_miss,
  input  translation_t page_translation,

  output logic         fetch_valid,
  output paddr_t       fetch_address,
  input  logic         fetch_hit,
  input  fetch_row_t   fetch_row,

  output logic         group_valid,      // Never stalled.
  output fetch_group_t group,
  input  logic         queue_has_room    // For another group after this one.
);
  word_t        address_q;     // Of the next parcel to take from the cache.
  logic         carried_q;
  parcel_t      carry_q;
  logic         requested_q;
  logic         stopped_q;     // A fault is on its way down the pipeline.

  // The page being executed, which saves a TLB lookup for every fetch but the first.
  logic         page_known_q;
  logic [63:12] virtual_page_q;
  page_t        physical_page_q;

  function automatic logic is_link(reg_t r);
    return r == Ra || r == T0;
  endfunction

  // c.j, c.beqz and c.bnez; c.jr and c.jalr; or a branch, jal or jalr.
  function automatic logic ends_group(parcel_t c);
    case (c[1:0])
      2'b01:   return c[15:13] >= 3'd5;
      2'b10:   return c[15:13] == 3'd4 && c[6:2] == Zero && c[11:7] != Zero;
      2'b11:   return c[6:4] == 3'b110;
      default: return 1'b0;
    endcase
  endfunction

  // ---- Find the group ----

  logic         hit;
  word_t        pc, window, after_group;
  logic [2:0]   parcel_count;
  logic         has_flow;
  logic [1:0]   flow_start;
  logic [4:0]   end_in_row;  // The parcel of the row that follows the group.

  assign hit = requested_q && fetch_hit;
  assign pc  = address_q - {62'd0, carried_q, 1'b0};

  always_comb begin : find_group
    logic [4:0] available;
    logic [2:0] following;
    word_t      low, high;
    {low, high, window, available, following, parcel_count, has_flow, flow_start} = '0;
    if (hit) begin
      low       = fetch_row[{address_q[4:3], 6'd0}+:64];
      high      = fetch_row[{address_q[4:3] + 2'd1, 6'd0}+:64];
      window    = low >> {address_q[2:1], 4'd0} | high << 16 << {~address_q[2:1], 4'd0};
      available = address_q[4:3] == 2'd3 ? 5'd4 - 5'(address_q[2:1]) : 5'd4;
      if (carried_q) window = {fetch_row[47:0], carry_q};
      for (int i = 0; i < 4; i++)
        if (parcel_count == 3'(i) && !has_flow) begin
          following = 3'(i) + (is_compressed(window[16*i+:16]) ? 3'd1 : 3'd2);
          if (5'(following) <= available) begin
            parcel_count = following;
            has_flow     = ends_group(window[16*i+:16]);
            flow_start   = 2'(i);
          end
        end
    end else if (injected_valid) begin
      window       = 64'(injected);
      parcel_count = 3'd1;
    end
  end

  assign after_group = pc + {60'd0, parcel_count, 1'b0};
  assign end_in_row  = 5'(address_q[4:1]) + 5'(parcel_count) - 5'(carried_q);

  // ---- Guess where it leads ----

  flow_e       flow;
  logic        call;
  immediate_t  offset;
  prediction_t guess;
  word_t       indirect_target;

  always_comb begin : classify
    instruction_t i;
    reg_t         link, base;
    {i, link, base, offset} = '0;
    flow = FLOW_NONE;
    if (has_flow) begin
      i = 32'(window >> {flow_start, 4'd0});
      if (i[1:0] == 2'b01) begin
        flow   = i[14] ? FLOW_BRANCH : FLOW_JUMP;
        offset = i[14] ? compressed_branch_offset(i[15:0]) : compressed_jump_offset(i[15:0]);
      end else if (i[1:0] == 2'b11 && i[3:2] != 2'b01) begin
        flow   = i[2] ? FLOW_JUMP : FLOW_BRANCH;
        offset = i[2] ? jump_offset(i) : branch_offset(i);
        link   = i[2] ? i[11:7] : Zero;
      end else begin
        link = i[0] ? i[11:7] : 5'(i[12]);
        base = i[0] ? i[19:15] : i[11:7];
        flow = is_link(base) && !is_link(link) ? FLOW_RETURN : FLOW_INDIRECT;
      end
    end
    call = is_link(link);
  end

  branch_predictor branch_predictor (
    .clk, .predictor, .clearing, .clear_index,
    .lookup_valid(has_flow), .lookup_flow(flow), .lookup_call(call), .lookup_backward(offset[31]),
    .lookup_key({address_q[12:5], end_in_row[3:0] - 4'd1}), .return_address(after_group),
    .guess, .indirect_target,
    .repair_valid(redirect_valid), .repair(redirect.checkpoint),
    .learn_valid, .learn
  );

  // ---- Choose the next address ----

  word_t next_pc, next_address;
  logic  carry, faulted, page_matches;

  always_comb begin
    if (!guess.taken)           next_pc = after_group;
    else if (flow <= FLOW_JUMP) next_pc = pc + {61'd0, flow_start, 1'b0} + sign_extend(offset);
    else                        next_pc = indirect_target;
  end

  assign carry = hit && !guess.taken && end_in_row == 5'd15 && !is_compressed(fetch_row[255:240]);

  always_comb begin
    if (redirect_valid) next_address = redirect.target;
    else if (!hit)      next_address = address_q;
    else if (carry)     next_address = {address_q[63:5] + 59'd1, 5'd0};
    else                next_address = next_pc;
  end

  assign page_matches  = direct ? in_ram(next_address) : page_known_q && next_address[63:12] == virtual_page_q;
  assign fetch_address = {direct ? next_address[PaddrBits-1:12] : physical_page_q, next_address[11:0]};
  assign fetch_valid   = page_matches && !paused && (redirect_valid ? !redirect.restart : queue_has_room && !stopped_q);

  // A fetch that was not requested for want of a page asks the TLB, and may become a fault.
  logic wants_page_q;

  assign page_valid   = wants_page_q;
  assign page_address = address_q;
  assign faulted      = page_valid && (page_miss || page_translation.fault);
  assign group_valid  = parcel_count != '0 || faulted;

  fetch_status_e status;
  assign status = !faulted ? FETCHED : page_miss ? FETCH_TLB_MISS
                : page_translation.cause == FETCH_PAGE_FAULT ? FETCH_UNMAPPED : FETCH_FORBIDDEN;
  assign group  = '{status: status, second_half: carried_q, parcel_count: faulted ? 3'd1 : parcel_count,
                    prediction: guess, next_pc: next_pc, parcels: window, pc: pc};

  always_ff @(posedge clk) begin
    address_q    <= next_address;
    requested_q  <= fetch_valid;
    wants_page_q <= !page_matches && !paused &&
                    (redirect_valid ? !redirect.restart : queue_has_room && !stopped_q && !wants_page_q);
    if (hit) begin
      carried_q <= carry;
      carry_q   <= fetch_row[255:240];
    end
    if (page_valid) begin
      stopped_q       <= faulted;
      page_known_q    <= !faulted;
      virtual_page_q  <= address_q[63:12];
      physical_page_q <= page_translation.address[PaddrBits-1:12];
    end
    if (redirect_valid) begin
      carried_q <= 1'b0;
      stopped_q <= 1'b0;
      if (redirect.restart) page_known_q <= 1'b0;
    end
  end
endmodule
