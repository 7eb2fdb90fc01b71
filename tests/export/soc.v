// PicoRV32 on a Wishbone bus with its memory, a solver, and a port that prints.
module soc;
    reg clk = 0, rst = 1, ack = 0;
    always #5 clk = !clk;
    initial #42 rst = 0;

    wire [31:0] address, written, from_solver;
    wire [3:0] lanes;
    wire cyc, stb, we, solver_ack, trap;
    wire at_solver = address[31:28] == 1, at_printer = address[31:28] == 2;
    reg [31:0] from_memory;

    picorv32_wb #(.STACKADDR(4096)) cpu (
        .wb_clk_i(clk), .wb_rst_i(rst), .trap(trap),
        .wbm_cyc_o(cyc), .wbm_stb_o(stb), .wbm_we_o(we), .wbm_sel_o(lanes), .wbm_adr_o(address),
        .wbm_dat_o(written), .wbm_dat_i(at_solver ? from_solver : from_memory),
        .wbm_ack_i(ack || solver_ack)
    );

    `SOLVER solver (
        .clk_i(clk), .rst_i(rst),
        .wb_cyc_i(cyc), .wb_stb_i(stb && at_solver), .wb_we_i(we), .wb_adr_i(address[9:2]),
        .wb_dat_i(written), .wb_dat_o(from_solver), .wb_ack_o(solver_ack)
    );

    reg [7:0] memory [0:4095];
    integer lane, bytes;
    initial bytes = $fread(memory, $fopen("firmware.bin", "rb"));

    always @(posedge clk) begin
        ack <= cyc && stb && !at_solver && !ack;
        if (cyc && stb && !at_solver && !ack) begin
            if (at_printer) $write("%c", written[7:0]);
            else for (lane = 0; lane < 4; lane = lane + 1) begin
                from_memory[8 * lane +: 8] <= memory[{address[11:2], lane[1:0]}];
                if (we && lanes[lane]) memory[{address[11:2], lane[1:0]}] <= written[8 * lane +: 8];
            end
        end
        if (trap) $finish;
    end

    initial #3000000 $fatal(1, "the program did not end");
endmodule
