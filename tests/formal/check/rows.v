// Lights Out by rows. Lights beyond the board do toggle here, and are masked when they are read.
module rows (
    input clk_i, rst_i, mode_i, press_i, load_i,
    input [3:0] last_row_i, last_column_i,
    input [7:0] cmd_i,
    input [15:0] state_i,
    output [15:0] state_o,
    output done_o
);
    wire [3:0] row = cmd_i[7:4], column = cmd_i[3:0];
    wire on_board = row <= last_row_i && column <= last_column_i;
    wire [15:0] here = 16'd1 << column, columns = ~(16'hfffe << last_column_i);
    wire [15:0] beside = mode_i ? 16'hffff : here | here << 1 | here >> 1;
    wire [255:0] shown;

    genvar r;
    generate for (r = 0; r < 16; r = r + 1) begin : each
        reg [15:0] lights;
        wire is_reached = mode_i || row + 5'd1 == r || row == r + 1;
        always @(posedge clk_i)
            if (rst_i) lights <= 0;
            else if (load_i) lights <= on_board && row == r ? state_i : lights;
            else if (press_i && on_board) lights <= lights ^ (row == r ? beside : is_reached ? here : 16'd0);
        assign shown[16 * r +: 16] = r <= last_row_i ? lights & columns : 16'd0;
    end endgenerate

    assign state_o = shown >> {row, 4'd0};
    assign done_o = shown == 0;
endmodule
