// Two Lights Out machines whose flip-flops have no power-up value, so they start in any states.
//
//   BEFORE  both show the watched row
//   FIRST   a presses p; b presses q
//   SECOND  a presses q; b presses p
//   AFTER   both show the watched row again
//
// The solver picks the states, the row, the mode, the size, p and q. What holds for these four
// cycles therefore holds for every row of every board, at whatever time the presses come.
module top (
    input       clk_i,
    input       pick_mode,
    input [3:0] pick_last_row, pick_last_column, pick_row,
    input [7:0] pick_p, pick_q,

    output reg [2:0] phase,
    output reg       mode,
    output reg [3:0] last_row, last_column, row,
    output           press,
    output     [7:0] a_cmd, b_cmd,
    output    [15:0] a_row, b_row,

    output assert_lights_undo, assert_lights_commute,
    output cover_classic_press, cover_row_column_press, cover_different_presses
);
    localparam BEFORE = 0, FIRST = 1, SECOND = 2, AFTER = 3, OVER = 4;

    reg [7:0] p = 0, q = 0;
    reg [15:0] a_before = 0, b_before = 0;
    reg a_changed = 0;
    initial {phase, mode, last_row, last_column, row} = 0;
    always @(posedge clk_i) begin
        if (phase != OVER) phase <= phase + 1;
        if (phase == BEFORE) begin
            {mode, last_row, last_column} <= {pick_mode, pick_last_row, pick_last_column};
            {row, p, q, a_before, b_before} <= {pick_row, pick_p, pick_q, a_row, b_row};
        end
        // Between the presses, cmd_i shows the row of q.
        if (phase == SECOND) a_changed <= q[7:4] == row && a_row != a_before;
    end

    wire [7:0] watch = {phase == BEFORE ? pick_row : row, 4'b0};
    assign press = phase == FIRST || phase == SECOND;
    assign a_cmd = phase == FIRST ? p : phase == SECOND ? q : watch;
    assign b_cmd = phase == FIRST ? q : phase == SECOND ? p : watch;

    lights a (
        .clk_i(clk_i), .rst_i(1'b0), .load_i(1'b0), .state_i(16'b0),
        .mode_i(mode), .last_row_i(last_row), .last_column_i(last_column),
        .cmd_i(a_cmd), .press_i(press), .state_o(a_row), .done_o()
    );
    lights b (
        .clk_i(clk_i), .rst_i(1'b0), .load_i(1'b0), .state_i(16'b0),
        .mode_i(mode), .last_row_i(last_row), .last_column_i(last_column),
        .cmd_i(b_cmd), .press_i(press), .state_o(b_row), .done_o()
    );

    wire twice = phase == AFTER && p == q;
    wire both_orders = phase == AFTER && a_before == b_before;
    assign assert_lights_undo = !twice || a_row == a_before;
    assign assert_lights_commute = !both_orders || a_row == b_row;

    // The boards can start lit, and the presses are real.
    wire real_press = a_before != 0 && a_changed;
    assign cover_classic_press = twice && real_press && !mode;
    assign cover_row_column_press = twice && real_press && mode;
    assign cover_different_presses = both_orders && real_press && p != q;
endmodule
