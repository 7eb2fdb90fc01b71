// The transmitter wired to the receiver, offered any bytes at any times.
module top (
    input        clk_i,
    input        offer,
    input  [7:0] offered,
    output       take, line, valid, framing_error,
    output [7:0] data,

    // A byte may be taken before the one ahead of it is delivered.
    output reg [1:0] in_flight,
    output reg [7:0] oldest, newest,

    output assert_uart_delivery,
    output cover_second_byte
);
    localparam CLOCKS_PER_BIT = `CLOCKS_PER_BIT;
    // A frame is ten bits. The rest allows for the receiver's synchroniser.
    localparam DEADLINE = 10 * CLOCKS_PER_BIT + 8;

    uart_tx transmitter (.clock(clk_i), .data(offered), .valid(offer), .take(take), .tx(line));
    uart_rx receiver (
        .clock(clk_i), .rx(line), .data(data), .valid(valid), .framing_error(framing_error)
    );

    reg [$clog2(DEADLINE + 1) - 1:0] waited = 0;
    reg delivered_one = 0;
    initial {in_flight, oldest, newest} = 0;
    wire [1:0] left = in_flight - valid;
    always @(posedge clk_i) begin
        in_flight <= left + take;
        if (valid) {oldest, newest} <= {newest, 8'b0};
        if (take && left == 0) oldest <= offered;
        if (take && left != 0) newest <= offered;
        waited <= left == 0 || valid ? 0 : waited + 1;
        if (valid) delivered_one <= 1;
    end

    assign assert_uart_delivery = !framing_error && in_flight != 3 && waited != DEADLINE
        && (!valid || in_flight != 0 && data == oldest);
    assign cover_second_byte = valid && delivered_one && data == 8'ha5;
endmodule
