// The FIFO under any writes, commits, discards and takes.
//
// The harness counts the bytes inside, and follows one write, which the solver picks. That byte
// must come out unchanged, after exactly those that were ahead of it. As this holds for every
// pick, nothing is lost, repeated or reordered.
module top (
    input        clk_i,
    input        write, commit, discard, take,
    input  [7:0] write_data,
    input        pick,
    output       space, valid,
    output [7:0] data,

    output reg [COUNT:0] stored, committed, ahead,
    output reg           following,
    output reg [7:0]     followed,

    output assert_fifo_order, assert_fifo_flow,
    output cover_delivered_after_filling, cover_discarded
);
    localparam DEPTH = `DEPTH;
    localparam COUNT = $clog2(DEPTH);

    fifo queue (
        .clock(clk_i), .write(write), .write_data(write_data), .space(space), .commit(commit),
        .discard(discard), .data(data), .valid(valid), .take(take)
    );

    initial {stored, committed, ahead, following, followed} = 0;
    wire written = write && space && !discard;
    wire taken = take && valid;
    wire due = following && ahead == 0;
    reg [1:0] starved = 0, blocked = 0;
    reg filled_it = 0;

    always @(posedge clk_i) begin
        stored <= (discard ? committed : stored + written) - taken;
        committed <= (commit && !discard ? stored : committed) - taken;

        if (!following) begin
            following <= written && pick;
            followed <= written && pick ? write_data : 0;
            ahead <= written && pick ? stored - taken : 0;
            filled_it <= stored == DEPTH - 1;
        end else if (due && taken || discard && ahead >= committed) following <= 0;
        else ahead <= ahead - taken;

        starved <= committed != 0 && !valid ? starved + 1 : 0;
        blocked <= stored != DEPTH && !space ? blocked + 1 : 0;
    end

    assign assert_fifo_order = stored <= DEPTH
        && (!valid || committed != 0)
        && (!valid || !due || data == followed);
    // A FIFO that never showed a byte, or never took one, would keep the order too.
    assign assert_fifo_flow = starved != 3 && blocked != 3;

    assign cover_delivered_after_filling = due && taken && filled_it && data != 0;
    assign cover_discarded = following && discard && ahead >= committed && committed != 0;
endmodule
