// A testbench for the cube machine. It compares the machine with a model at every clock, first
// under random commands, and then while it counts how often R U must be repeated before the cube
// is solved again. cube_order.rs does the counting in rust-hdl.
//
//     permafrost verilog cube > cube.v
//     iverilog -o cube_order examples/cube_order.v cube.v && vvp cube_order
module cube_order;
    localparam [3:0] HOLD = 0, F = 5, R = 9, U = 13;  // add 1 for a half turn, 2 for anticlockwise

    reg clock = 0, reset = 0;
    reg [3:0] command = HOLD;
    wire [71:0] state;
    wire done;

    cube machine (
        .clk_i(clock), .rst_i(reset), .cmd_i(command),
        .load_i(1'b0), .state_i(72'b0), .state_o(state), .done_o(done)
    );

    // The model is read off the net at the top of cube.v, and uses none of the machine's wiring.
    localparam u = 0, f = 4, r = 8, d = 12, b = 16, l = 20;  // each face's first sticker
    localparam [71:0] SOLVED = 72'o5555_4444_3333_2222_1111_0000;
    reg [71:0] model;

    // The sticker at w goes to x, that at x to y, that at y to z, and that at z to w.
    task cycle(input integer w, x, y, z);
        {model[3 * x +: 3], model[3 * y +: 3], model[3 * z +: 3], model[3 * w +: 3]} =
        {model[3 * w +: 3], model[3 * x +: 3], model[3 * y +: 3], model[3 * z +: 3]};
    endtask

    task quarter_turn(input [1:0] face);
        case (face)
            F[3:2]: begin cycle(f, f+1, f+3, f+2); cycle(u+2, r, d+1, l+3); cycle(u+3, r+2, d, l+1); end
            R[3:2]: begin cycle(r, r+1, r+3, r+2); cycle(f+1, u+1, b+2, d+1); cycle(f+3, u+3, b, d+3); end
            U[3:2]: begin cycle(u, u+1, u+3, u+2); cycle(f, l, b, r); cycle(f+1, l+1, b+1, r+1); end
        endcase
    endtask

    task step(input [3:0] code);
        begin
            command = code;
            #1 clock = 1;
            #1 clock = 0;
            if (reset) model = SOLVED;
            else repeat (code[1:0]) quarter_turn(code[3:2]);
            if (state !== model || done !== (model == SOLVED))
                $fatal(1, "after code %0d the state is %o and done_o is %b; expected %o",
                       code, state, done, model);
        end
    endtask

    task restart;
        begin
            reset = 1;
            step(HOLD);
            reset = 0;
        end
    endtask

    integer repeats = 0;
    initial begin
        restart;
        repeat (500) step($random);

        restart;
        while (repeats == 0 || !done) begin
            step(R);
            step(U);
            repeats = repeats + 1;
        end
        $display("R U has order %0d", repeats);
        $finish;
    end
endmodule
