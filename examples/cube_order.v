// The cube machine inside a Verilog testbench: it counts how often R U must be repeated before the
// cube is solved again. cube_order.rs does the same in rust-hdl.
//
//     permafrost verilog cube > cube.v
//     iverilog -o cube_order examples/cube_order.v cube.v && vvp cube_order
module cube_order;
    localparam [3:0] HOLD = 0, R = 9, U = 13;

    reg clock = 0, reset = 0;
    reg [3:0] command = HOLD;
    wire done;

    cube machine (
        .clk_i(clock), .rst_i(reset), .cmd_i(command),
        .load_i(1'b0), .state_i(72'b0), .state_o(), .done_o(done)
    );

    task step(input [3:0] code);
        begin
            command = code;
            #1 clock = 1;
            #1 clock = 0;
        end
    endtask

    integer repeats = 0;
    initial begin
        #1 reset = 1;
        step(HOLD);
        reset = 0;
        while (repeats == 0 || !done && repeats < 250) begin
            step(R);
            step(U);
            repeats = repeats + 1;
        end
        $display("R U has order %0d", repeats);
        $finish;
    end
endmodule
