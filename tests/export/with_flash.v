// The UP5K's skewb core and an SPI flash, under the portable core's name, so that its bench runs.
module solver_skewb (
    input clk_i, rst_i, state_valid_i, move_ready_i,
    input [45:0] state_i,
    input [7:0] max_length_i,
    input [31:0] max_nodes_i,
    output state_ready_o, last_o, move_valid_o,
    output [3:0] move_o,
    output [1:0] result_o
);
    wire deselected, flash_clock, to_flash;
    reg from_flash = 1;
    solver_skewb_up5k core (
        .clk_i(clk_i), .rst_i(rst_i),
        .state_i(state_i), .max_length_i(max_length_i), .max_nodes_i(max_nodes_i),
        .state_valid_i(state_valid_i), .state_ready_o(state_ready_o),
        .move_o(move_o), .last_o(last_o), .result_o(result_o),
        .move_valid_o(move_valid_o), .move_ready_i(move_ready_i),
        .flash_cs_o(deselected), .flash_clock_o(flash_clock),
        .flash_data_o(to_flash), .flash_data_i(from_flash)
    );

    // It knows one command: 03h and an address, after which it sends bytes, highest bit first.
    reg [7:0] image [0:2047];
    reg [31:0] command;
    integer clocks = 0, bytes;
    initial bytes = $fread(image, $fopen("solver_skewb_up5k_tables.bin", "rb"));

    always @(posedge flash_clock or posedge deselected)
        if (deselected) clocks <= 0;
        else begin
            if (clocks < 32) command <= {command[30:0], to_flash};
            clocks <= clocks + 1;
        end

    always @(negedge flash_clock)
        if (clocks >= 32 && command == {8'h03, `ADDRESS} && (clocks - 32) / 8 < bytes)
            from_flash <= image[(clocks - 32) / 8][7 - clocks % 8];
endmodule
