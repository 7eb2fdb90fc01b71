// Each machine as rust-hdl generates it, beside its readable export, under any inputs at all.
module top (
    input         clk_i,
    input         rst_i,
    input  [3:0]  cmd_i,
    input         load_i,
    input  [71:0] state_i,
    output [72:0] cube_generated, cube_exported,  // {done_o, state_o}
    output [18:0] line_generated, line_exported,

    output assert_export_cube, assert_export_line,
    output cover_cube_loaded, cover_line_loaded
);
    `define PORTS(COMMAND_BITS, STATE_BITS, outputs) \
        .clk_i(clk_i), .rst_i(rst_i), .load_i(load_i), \
        .cmd_i(cmd_i[COMMAND_BITS - 1:0]), .state_i(state_i[STATE_BITS - 1:0]), \
        .state_o(outputs[STATE_BITS - 1:0]), .done_o(outputs[STATE_BITS])

    cube          cube_a (`PORTS(4, 72, cube_generated));
    exported_cube cube_b (`PORTS(4, 72, cube_exported));
    line          line_a (`PORTS(2, 18, line_generated));
    exported_line line_b (`PORTS(2, 18, line_exported));

    assign assert_export_cube = cube_generated == cube_exported;
    assign assert_export_line = line_generated == line_exported;

    // No colour and no number is 7, so only a load can put one there.
    assign cover_cube_loaded = cube_exported[2:0] == 7;
    assign cover_line_loaded = line_exported[2:0] == 7;
endmodule
