/* Runs the colours module on lines from standard input, and prints each scan's stickers.
 * A line is `new`, or `learn STICKERS R G B ...`, or `scan STICKERS R G B ...`, where only the
 * length of STICKERS counts. */

#include <stdio.h>
#include <string.h>

#include "../permafrost_colours.h"

int main(void) {
    pf_calibration calibration;
    char command[8], known[PF_STICKERS_SIZE], stickers[PF_STICKERS_SIZE];
    uint8_t rgb[54 * 3];
    while (scanf("%7s", command) == 1) {
        if (strcmp(command, "new") == 0) {
            memset(&calibration, 0, sizeof calibration);
            continue;
        }
        if (scanf("%54s", known) != 1) return 1;
        pf_puzzle puzzle = strlen(known) == 54 ? PF_3X3X3 : PF_2X2X2;
        for (size_t i = 0; i < 3 * strlen(known); i++) {
            if (scanf("%hhu", &rgb[i]) != 1) return 1;
        }
        if (strcmp(command, "learn") == 0) {
            if (!pf_calibrate(&calibration, puzzle, rgb, known)) puts("refused");
        } else {
            bool is_sure = pf_scan(&calibration, puzzle, rgb, stickers);
            if (is_sure == (strchr(stickers, '?') != NULL)) return 2;
            puts(stickers);
        }
    }
    return 0;
}
