// Type a cube's 54 stickers into the serial monitor, and the FPGA on Serial1 solves it.
// Copy permafrost.h and permafrost.c into this folder first.

#include "permafrost.h"

const pf_port uart = {
    [](void *) -> int { return Serial1.read(); },
    [](void *, uint8_t byte) { Serial1.write(byte); },
    [](void *) -> uint32_t { return millis(); },
    nullptr,
    50,
};

void setup()
{
    Serial.begin(115200);
    Serial1.begin(115200);
}

void loop()
{
    if (!Serial.available())
        return;
    char stickers[80], solution[PF_SOLUTION_SIZE];
    stickers[Serial.readBytesUntil('\n', stickers, sizeof stickers - 1)] = '\0';

    pf_chip chip;
    pf_status status = pf_connect(&chip, &uart);
    if (status == PF_OK)
        status = pf_solve_3x3x3(&chip, stickers, 21, PF_USUAL_BUDGET, solution);
    Serial.println(status == PF_OK ? solution : pf_explain(status));
}
