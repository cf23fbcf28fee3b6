// Decodes vector instructions other than vset*, and decides which of them are legal.
//
// The lanes' own tables are in lane_decode_pkg. This package adds the loads and stores, the
// instructions that cross elements, and the rules on register groups (V specification, 5.2).
package vector_decode_pkg;
  import config_pkg::Vlen;
  import system_pkg::*;
  import lane_pkg::*;
  import lane_decode_pkg::*;
  import vector_pkg::*;

  typedef logic signed [3:0] emul_t;  // The logarithm of a register group's size.

  typedef struct packed {
    logic         legal;
    logic         empty;          // It has no elements to work on and no scalar result.
    logic         first_only;     // Fault-only-first.
    index_t       segment_bytes;  // Of an access: in one element with all its fields,
    index_t       bytes;          // and in vl of them.
    instruction_t instruction;
  } decoded_t;

  // A register operand, for the rules on alignment and overlap.
  typedef struct packed {
    logic  used;
    logic  is_mask;
    vreg_t first;
    emul_t emul;
  } group_t;

  function automatic index_t vlmax_of(logic [1:0] sew, logic [2:0] vlmul);
    return index_t'(Vlen) >> 4'(4'(sew) + 4'd3 - 4'($signed(vlmul)));
  endfunction

  function automatic group_t group_of(logic used, vreg_t first, width_e width, vector_csrs_t csrs);
    return '{used, 1'b0, first, emul_t'($signed(csrs.vtype[2:0])) + emul_t'(width) - emul_t'(csrs.vtype[4:3])};
  endfunction

  function automatic group_t mask_of(logic used, vreg_t register);
    return '{used, 1'b1, register, emul_t'(0)};
  endfunction

  function automatic logic [5:0] size_of(group_t group);
    return group.emul > 0 ? 6'd1 << group.emul[1:0] : 6'd1;
  endfunction

  function automatic logic [5:0] end_of(group_t group);
    return 6'(group.first) + size_of(group);
  endfunction

  function automatic logic is_aligned(group_t group);
    return !group.used || (group.emul >= -3 && group.emul <= 3 && (6'(group.first) & (size_of(group) - 6'd1)) == '0);
  endfunction

  function automatic logic overlaps(group_t a, group_t b);
    return a.used && b.used && 6'(a.first) < end_of(b) && 6'(b.first) < end_of(a);
  endfunction

  // A narrower destination may lie at the bottom of a source, and a wider one have it at its top.
  function automatic logic may_overlap(group_t to, group_t from);
    if (from.is_mask || (!to.is_mask && to.emul == from.emul)) return 1'b1;
    if (to.is_mask || to.emul < from.emul)                     return to.first == from.first;
    return from.emul >= 0 && end_of(from) == end_of(to);
  endfunction

  function automatic decoded_t decode_access(logic [31:0] bits, vector_csrs_t csrs, decoded_t common);
    decoded_t   d        = common;
    logic       is_store = bits[5];
    logic [2:0] nf       = bits[31:29];
    width_e     eew      = width_e'(bits[13:12]);
    logic       indexed  = bits[26];
    logic       unit     = bits[27:26] == 2'b00;
    logic       whole    = unit && bits[24:20] == 5'b01000;
    logic       of_mask  = unit && bits[24:20] == 5'b01011;
    group_t     data     = group_of(1'b1, bits[11:7], indexed ? width_e'(csrs.vtype[4:3]) : eew, csrs);
    group_t     index    = group_of(indexed, bits[24:20], eew, csrs);
    logic [6:0] span     = 7'(7'(nf) + 7'd1) << (data.emul > 0 ? data.emul[1:0] : 2'd0);

    d.first_only              = unit && bits[24:20] == 5'b10000 && !is_store;
    d.instruction.unit        = is_store ? TO_STORE : TO_LOAD;
    d.instruction.reads_vs2   = indexed;
    d.instruction.index_width = eew;
    if (!indexed) d.instruction.width = eew;
    if (whole) begin
      d.instruction.vl = ((index_t'(nf) + 1'b1) * index_t'(RegisterBytes)) >> eew;
      d.legal = bits[25] && nf inside {0, 1, 3, 7} && (bits[9:7] & nf) == '0 && (!is_store || eew == WIDTH_8);
    end else if (of_mask) begin
      d.instruction.vl = (d.instruction.vl + index_t'(7)) >> 3;
      d.legal = !csrs.vill && bits[25] && nf == '0 && eew == WIDTH_8;
    end else begin
      d.instruction.last_field = nf;
      d.instruction.group      = data.emul > 0 ? data.emul[1:0] : 2'd0;
      d.legal = !csrs.vill && (!unit || bits[24:20] == '0 || d.first_only) && is_aligned(data) && is_aligned(index)
                && span <= 7'd8 && 7'(data.first) + span <= 7'd32;
      if (!is_store && !bits[25] && data.first == '0) d.legal = 1'b0;
      if (!is_store && indexed && 7'(index.first) < 7'(data.first) + span && 6'(data.first) < end_of(index))
        d.legal &= nf == '0 && may_overlap(data, index);
    end
    d.legal &= !bits[28];
    d.segment_bytes    = (index_t'(d.instruction.last_field) + 1'b1) << d.instruction.width;
    d.bytes            = (d.instruction.vl + d.instruction.vl * index_t'(d.instruction.last_field))
                         << d.instruction.width;
    d.empty            = csrs.vstart >= 12'(d.instruction.vl);
    d.instruction.last = (d.instruction.vl << d.instruction.width) - 1'b1;
    return d;
  endfunction

  // The instructions that move data between elements. `found` is 0 for any other encoding.
  function automatic void cross_table(input logic [31:0] bits, output logic found, output cross_e movement);
    logic vm = bits[25];
    found    = 1'b1;
    movement = CROSS_EXTRACT;
    casez ({bits[31:26], bits[14:12], bits[19:15]})
      {6'h0c, OPIVV, 5'b?????}, {6'h0e, OPIVV, 5'b?????}: movement = CROSS_GATHER;
      {6'h0c, OPIVX, 5'b?????}, {6'h0c, OPIVI, 5'b?????}: movement = CROSS_BROADCAST;
      {6'h0e, OPIVX, 5'b?????}, {6'h0e, OPIVI, 5'b?????}: movement = CROSS_SLIDE_UP;
      {6'h0f, OPIVX, 5'b?????}, {6'h0f, OPIVI, 5'b?????}: movement = CROSS_SLIDE_DOWN;
      {6'h0e, OPMVX, 5'b?????}, {6'h0e, OPFVF, 5'b?????}: movement = CROSS_SLIDE1_UP;
      {6'h0f, OPMVX, 5'b?????}, {6'h0f, OPFVF, 5'b?????}: movement = CROSS_SLIDE1_DOWN;
      {6'h10, OPMVV, 5'b00000}, {6'h10, OPFVV, 5'b00000}: found = vm;
      {6'h10, OPMVV, 5'b10000}: movement = CROSS_COUNT;
      {6'h10, OPMVV, 5'b10001}: movement = CROSS_FIRST;
      {6'h14, OPMVV, 5'b00001}: movement = CROSS_SET_BEFORE;
      {6'h14, OPMVV, 5'b00010}: movement = CROSS_SET_ONLY;
      {6'h14, OPMVV, 5'b00011}: movement = CROSS_SET_INCLUDING;
      {6'h14, OPMVV, 5'b10000}: movement = CROSS_IOTA;
      {6'h14, OPMVV, 5'b10001}: {found, movement} = {bits[24:20] == '0, CROSS_INDEX};
      {6'h17, OPMVV, 5'b?????}: {found, movement} = {vm, CROSS_COMPRESS};
      default:                  found = 1'b0;
    endcase
  endfunction

  function automatic decoded_t decode_operation(vector_offer_t offer, vector_csrs_t csrs, decoded_t common);
    logic [31:0]   bits     = offer.instruction;
    category_e     category = category_e'(bits[14:12]);
    width_e        sew      = width_e'(csrs.vtype[4:3]);
    index_t        vlmax    = vlmax_of(sew, csrs.vtype[2:0]);
    word_t         amount   = category == OPIVI ? word_t'(bits[19:15]) : offer.rs1;
    lane_decoded_t lane     = decode_lane(bits, sew, offer.frm, csrs.vxrm);
    decoded_t      d        = common;
    instruction_t  i        = common.instruction;
    logic          disjoint = 1'b0;  // The destination may overlap no source.
    logic          crosses;
    group_t        to, first, second;

    cross_table(bits, crosses, i.movement);
    i.scalar = scalar_operand(bits, offer.rs1, sew);
    i.op     = lane.op;
    i.unit   = TO_ADD;
    to       = '0;
    first    = '0;
    second   = '0;
    d.legal  = 1'b1;

    if (lane.legal) begin
      {i.reads_vd, i.reads_vs1, i.reads_vs2} = {lane.reads_vd, lane.reads_vs1, lane.reads_vs2};
      {i.writes_mask, i.mask_logic}          = {lane.writes_mask, lane.mask_logic};
      i.divides = lane.pipe == PIPE_DIVIDE;
      i.width   = lane.op.width;
      if (lane.pipe != PIPE_ADD) i.unit = TO_MULTIPLY;
      if (!lane.mask_logic) second = group_of(lane.reads_vs2, i.vs2, lane.vs2_width, csrs);
      if (lane.reduction) begin
        i.unit     = TO_CROSS;
        i.movement = lane.op.operation == LANE_FADD && bits[27] ? CROSS_REDUCE_IN_ORDER : CROSS_REDUCE;
      end else if (!lane.mask_logic) begin
        to    = lane.writes_mask ? mask_of(1'b1, i.vd) : group_of(1'b1, i.vd, lane.vd_width, csrs);
        first = group_of(lane.reads_vs1, i.vs1, lane.vs1_width, csrs);
      end
    end else if (crosses) begin
      i.unit        = TO_CROSS;
      i.to_fp       = lane.is_fp;
      i.reads_vs2   = i.movement != CROSS_INDEX;
      i.reads_vs1   = i.movement inside {CROSS_GATHER, CROSS_COMPRESS};
      i.index_width = bits[27] ? WIDTH_16 : sew;
      i.distance    = (amount < word_t'(vlmax) ? index_t'(amount) : vlmax) << sew;
      to            = group_of(1'b1, i.vd, sew, csrs);
      second        = group_of(i.reads_vs2, i.vs2, sew, csrs);
      disjoint      = !(i.movement inside {CROSS_SLIDE_DOWN, CROSS_SLIDE1_DOWN});
      case (i.movement)
        CROSS_SLIDE1_UP, CROSS_SLIDE1_DOWN:      i.distance = index_t'(1) << sew;
        CROSS_GATHER:                            first = group_of(1'b1, i.vs1, i.index_width, csrs);
        CROSS_COMPRESS:                          first = mask_of(1'b1, i.vs1);
        CROSS_IOTA:                              second = mask_of(1'b1, i.vs2);
        CROSS_EXTRACT, CROSS_COUNT, CROSS_FIRST: {to.used, second.used} = '0;
        CROSS_SET_BEFORE, CROSS_SET_INCLUDING, CROSS_SET_ONLY:
          {to, second} = {mask_of(1'b1, i.vd), mask_of(1'b1, i.vs2)};
        default: ;
      endcase
      if (!(i.movement inside {CROSS_SLIDE1_UP, CROSS_SLIDE1_DOWN})) i.scalar = '0;
      if (i.movement >= CROSS_COUNT) i.width = WIDTH_8;
    end else if (bits[31:25] == {6'h10, 1'b1} && category inside {OPMVX, OPFVF} && i.vs2 == '0) begin
      // vmv.s.x and vfmv.s.f: a splat over one element.
      i.op = '{operation: LANE_MERGE, width: sew, default: '0};
      i.vl = index_t'(i.vl != '0);
    end else if (bits[31:25] == {6'h27, 1'b1} && category == OPIVI) begin
      // vmv<nr>r.v: whole words, ORed with zero.
      i.op        = '{operation: LANE_OR, width: WIDTH_64, default: '0};
      i.width     = WIDTH_64;
      i.reads_vs2 = 1'b1;
      i.scalar    = '0;
      i.vl        = (index_t'(i.vs1[2:0]) + 1'b1) * index_t'(RegisterBytes / 8);
      d.legal     = i.vs1 inside {0, 1, 3, 7} && ((i.vd | i.vs2) & i.vs1) == '0;
    end else begin
      d.legal = 1'b0;
    end

    d.legal &= !csrs.vill && csrs.vstart == '0 && is_aligned(to) && is_aligned(first) && is_aligned(second);
    if (overlaps(to, first))  d.legal &= !disjoint && may_overlap(to, first);
    if (overlaps(to, second)) d.legal &= !disjoint && may_overlap(to, second);
    if (i.masked && to.used && i.vd == '0) d.legal &= i.writes_mask;
    if (lane.is_fp) d.legal &= offer.fp_enabled && offer.frm <= 3'd4 && (lane.legal || sew >= WIDTH_32);

    d.empty       = i.vl == '0 && !(crosses && !to.used);
    i.last        = i.mask_logic ? (i.vl - 1'b1) >> 3 : (i.vl << i.width) - 1'b1;
    i.source_last = second.used && !second.is_mask ? (vlmax << sew) - 1'b1 : index_t'(RegisterBytes - 1);
    if (i.vl == '0 || (crosses && i.movement == CROSS_EXTRACT)) i.last = '0;
    d.instruction = i;
    return d;
  endfunction

  function automatic void decode(input vector_offer_t offer, input vector_csrs_t csrs, output decoded_t decoded);
    /*verilator no_inline_task*/
    decoded_t common = '0;
    common.instruction.vd     = offer.instruction[11:7];
    common.instruction.vs1    = offer.instruction[19:15];
    common.instruction.vs2    = offer.instruction[24:20];
    common.instruction.masked = !offer.instruction[25];
    common.instruction.vl     = index_t'(csrs.vl);
    common.instruction.width  = width_e'(csrs.vtype[4:3]);
    decoded = common;
    if (offer.instruction[6])  decoded = decode_operation(offer, csrs, common);
    if (!offer.instruction[6]) decoded = decode_access(offer.instruction, csrs, common);
    // An empty instruction keeps its place in the order, as one step of the add unit that writes nothing.
    if (decoded.empty) begin
      decoded.instruction.unit = TO_ADD;
      {decoded.instruction.vl, decoded.instruction.last} = '0;
    end
  endfunction
endpackage
