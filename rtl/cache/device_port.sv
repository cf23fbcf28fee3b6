// Takes the tiles' device accesses in turn onto the one device bus, and steers the replies back.
//
// Devices are reached apart from the coherence networks, so a slow one never holds up a miss, and a
// reply can never be taken for a refill.
// Timing: a register in each direction. Promise: each tile's accesses keep their order.
module device_port
  import config_pkg::*, system_pkg::*, fabric_pkg::*;
(
  input  logic            clk,
  input  logic            rst,
  output logic            busy,  // The clock must run.

  input  tile_set_t       tile_valid,
  output tile_set_t       tile_ready,
  input  device_request_t tile_request [Tiles],
  output tile_set_t       tile_reply_valid,
  output device_reply_t   tile_reply,

  output logic            device_valid,
  input  logic            device_ready,
  output device_request_t device_request,
  input  logic            device_reply_valid,
  input  device_reply_t   device_reply
);
  typedef logic [TileBits-1:0] tile_t;

  tile_t asker, oldest;
  logic  request_room, asker_room, room, take, awaited;

  assign room       = request_room && asker_room;
  assign take       = tile_valid != '0 && room;
  assign tile_ready = tile_set_t'(room) << asker;
  assign busy       = (tile_valid | tile_reply_valid) != '0 || awaited;

  arbiter #(.Count(Tiles)) turns (.clk, .rst, .requests(tile_valid), .winner(asker), .taken(room));

  fifo #(.payload_t(device_request_t)) requests (
    .clk, .rst, .in_valid(take), .in_ready(request_room), .in_payload(tile_request[asker]),
    .out_valid(device_valid), .out_ready(device_ready), .out_payload(device_request)
  );

  fifo #(.payload_t(tile_t), .Depth(4)) askers (
    .clk, .rst, .in_valid(take), .in_ready(asker_room), .in_payload(asker),
    .out_valid(awaited), .out_ready(device_reply_valid), .out_payload(oldest)
  );

  always_ff @(posedge clk) begin
    tile_reply_valid <= tile_set_t'(device_reply_valid && !rst) << oldest;
    if (device_reply_valid) tile_reply <= device_reply;
  end
endmodule
