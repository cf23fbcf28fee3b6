// The topologies. Each is a wiring function (`feeder`, `exit_link`) and a routing function
// (`route`), evaluated at elaboration for a power-of-two number of ports.
//
// Links are numbered by where they start: link p comes from port p, and the switches' outputs follow.
//   Omega, cube   Switch k of stage s is number s * ports / 2 + k. Side 0 is the upper one.
//   Crossbar      One switch.
//   Bus           Switch 0 gathers every port onto one link, and switch 1 hands its flits out.
//   Hypercube     Switch p serves port p on side 0, and dimension d on side d + 1.
//   Mesh          Switch p serves port p on side 0. Ports are numbered row by row.
package noc_pkg;
  typedef enum logic [2:0] {OMEGA, CUBE, CROSSBAR, BUS, HYPERCUBE, MESH} topology_e;

  // The single-stage networks of recirculating_network.sv.
  typedef enum logic [1:0] {PM2I, SHUFFLE_EXCHANGE, ILLIAC, RING} single_stage_e;

  localparam int NoLink = -1;
  localparam int Local = 0, West = 1, East = 2, North = 3, South = 4;

  /*verilator coverage_off*/  // Only elaboration runs these functions.

  // ---- Functions on a port number ----

  function automatic int cube(int port, int position);
    return port ^ (1 << position);
  endfunction

  function automatic int unshuffle(int ports, int port);
    return port / 2 + port % 2 * (ports / 2);
  endfunction

  function automatic int shift(int ports, int port, int distance);
    return (port + distance) & (ports - 1);
  endfunction

  // ---- Sizes ----

  // The ports in a row of a mesh, which is square or twice as wide as it is high.
  function automatic int row_length(int ports);
    return 1 << (($clog2(ports) + 1) / 2);
  endfunction

  function automatic int switch_count(topology_e topology, int ports);
    case (topology)
      OMEGA, CUBE: return $clog2(ports) * ports / 2;
      CROSSBAR:    return 1;
      BUS:         return 2;
      default:     return ports;
    endcase
  endfunction

  // The most inputs or outputs that a switch has.
  function automatic int radix(topology_e topology, int ports);
    case (topology)
      OMEGA, CUBE: return 2;
      HYPERCUBE:   return $clog2(ports) + 1;
      MESH:        return 5;
      default:     return ports;
    endcase
  endfunction

  function automatic int input_count(topology_e topology, int ports, int switch);
    return topology == BUS && switch == 1 ? 1 : radix(topology, ports);
  endfunction

  function automatic int output_count(topology_e topology, int ports, int switch);
    return topology == BUS && switch == 0 ? 1 : radix(topology, ports);
  endfunction

  // The ways in which a port of a single-stage network can send.
  function automatic int function_count(single_stage_e kind, int ports);
    case (kind)
      PM2I:    return 2 * $clog2(ports);
      ILLIAC:  return 4;
      default: return 2;
    endcase
  endfunction

  // ---- Wiring ----

  function automatic int output_link(topology_e topology, int ports, int switch, int side);
    return ports + switch * radix(topology, ports) + side;
  endfunction

  // The link that carries `line` after a multistage network's first `stages` stages. The two lines
  // through a switch differ in bit 0 in Omega, and in the stage's own bit in the cube.
  function automatic int line_link(topology_e topology, int ports, int stages, int line);
    int weight, row;
    if (stages == 0) return line;
    weight = topology == CUBE ? 1 << (stages - 1) : 1;
    row    = line / (2 * weight) * weight + line % weight;
    return output_link(topology, ports, (stages - 1) * ports / 2 + row, line / weight % 2);
  endfunction

  function automatic int mesh_feeder(int ports, int switch, int side);
    int width = row_length(ports);
    case (side)
      West:    return switch % width > 0         ? output_link(MESH, ports, switch - 1, East)      : NoLink;
      East:    return switch % width < width - 1 ? output_link(MESH, ports, switch + 1, West)      : NoLink;
      North:   return switch >= width            ? output_link(MESH, ports, switch - width, South) : NoLink;
      South:   return switch + width < ports     ? output_link(MESH, ports, switch + width, North) : NoLink;
      default: return switch;
    endcase
  endfunction

  // The link that arrives at one input of a switch.
  function automatic int feeder(topology_e topology, int ports, int switch, int side);
    int stage  = 2 * switch / ports;
    int row    = switch - stage * ports / 2;
    int weight = 1 << stage;
    case (topology)
      OMEGA:     return line_link(OMEGA, ports, stage, unshuffle(ports, 2 * row + side));
      CUBE:      return line_link(CUBE, ports, stage, (row / weight * 2 + side) * weight + row % weight);
      CROSSBAR:  return side;
      BUS:       return switch == 0 ? side : output_link(BUS, ports, 0, 0);
      HYPERCUBE: return side == Local ? switch : output_link(HYPERCUBE, ports, cube(switch, side - 1), side);
      default:   return mesh_feeder(ports, switch, side);
    endcase
  endfunction

  // The link that leaves the network at a port.
  function automatic int exit_link(topology_e topology, int ports, int port);
    case (topology)
      OMEGA, CUBE: return line_link(topology, ports, $clog2(ports), port);
      CROSSBAR:    return output_link(topology, ports, 0, port);
      BUS:         return output_link(topology, ports, 1, port);
      default:     return output_link(topology, ports, port, Local);
    endcase
  endfunction

  // The port whose word arrives at `port` when every port of a single-stage network applies `choice`.
  //   PM2I              2i adds 2^i, and 2i + 1 subtracts it
  //   SHUFFLE_EXCHANGE  0 shuffles, 1 exchanges (cube_0)
  //   ILLIAC            +1, -1, +row, -row
  //   RING              +1, -1
  function automatic int sender(single_stage_e kind, int ports, int choice, int port);
    int distance = kind == ILLIAC && choice >= 2 ? row_length(ports) : 1 << (choice / 2);
    if (kind == SHUFFLE_EXCHANGE) return choice == 0 ? unshuffle(ports, port) : cube(port, 0);
    return shift(ports, port, choice % 2 == 0 ? -distance : distance);
  endfunction

  // ---- Routing ----

  // The output that a switch gives to a flit for `target`.
  function automatic int route(topology_e topology, int ports, int switch, int target);
    int stage  = 2 * switch / ports;
    int width  = row_length(ports);
    int differ = switch ^ target;
    case (topology)
      OMEGA:     return (target >> ($clog2(ports) - 1 - stage)) % 2;
      CUBE:      return (target >> stage) % 2;
      CROSSBAR:  return target;
      BUS:       return switch == 0 ? 0 : target;
      HYPERCUBE: return differ == 0 ? Local : $clog2(differ & -differ) + 1;  // The lowest wrong bit first.
      default: begin  // Along the row, then along the column.
        if (target % width != switch % width) return target % width < switch % width ? West : East;
        return differ == 0 ? Local : target < switch ? North : South;
      end
    endcase
  endfunction
  /*verilator coverage_on*/
endpackage
